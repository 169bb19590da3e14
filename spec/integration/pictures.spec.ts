// Other people's readers open what we write: Debian's python3-numpy, python3-vtk9 and imagemagick.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { catalogue, createBoard, createPattern, exportMesh } from '../../lib';
import { exportCells, parseNpy } from '../../lib/formats/exports';
import { renderFrames, renderGif, renderPng, toRgba } from '../../lib/render';

const folder = mkdtempSync(join(tmpdir(), 'life-pictures-'));
afterAll(() => rmSync(folder, { recursive: true }));

const save = (name, bytes) => writeFileSync(join(folder, name), bytes);
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, maxBuffer: 2 ** 28 });
const python = (script) => JSON.parse(run('/usr/bin/python3', '-c', script).toString() || 'null');

/** x, y, z and state, on a box with three different sides. */
const CELLS = [
  [4, 0, 0, 1],
  [1, 3, 0, 2],
  [0, 1, 2, 3],
];
const board = CELLS.reduce(
  (made, [x, y, z, state]) => made.with([[x, y, z]], state),
  createBoard({ shape: [5, 4, 3], rule: '4/4/5/M' }),
);

it('numpy indexes an export as [z, y, x], and reads the CSV', () => {
  save('cells.npy', exportCells(board, 'npy'));
  save('cells.csv', exportCells(board, 'csv'));
  const found = python(`
import json, numpy
a = numpy.load('cells.npy')
table = numpy.genfromtxt('cells.csv', delimiter=',', names=True, dtype=int)
print(json.dumps({
  'shape': a.shape,
  'cells': [[x, y, z, int(a[z, y, x])] for z, y, x in numpy.argwhere(a).tolist()],
  'rows': table[['x', 'y', 'z', 'state']].tolist()}))`);
  expect(found).toEqual({ shape: [3, 4, 5], cells: CELLS, rows: CELLS });
});

it("reads numpy's arrays of every numeric type, order and version", () => {
  const names = python(`
import json, numpy
a = numpy.zeros((3, 4, 5))
for x, y, z, state in ${JSON.stringify(CELLS)}: a[z, y, x] = 1
names = []
for dtype in '? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8'.split():
  for order, version in [('C', 1), ('F', 1), ('C', 2), ('F', 3)]:
    names.append(f'{len(names)}.npy')
    with open(names[-1], 'wb') as file:
      numpy.lib.format.write_array(file, a.astype(dtype, order=order), (version, 0))
print(json.dumps(names))`);
  expect(names).toHaveLength(48);
  for (const name of names) {
    const { shape, cells } = parseNpy(readFileSync(join(folder, name)));
    expect([shape, [...cells]]).toEqual([[5, 4, 3], [...board.cells().map(Math.sign)]]);
  }
});

it('VTK finds each cube where its cell is', () => {
  const alive = [
    [-7, 2, 10],
    [-4, 3, 12],
  ];
  save('board.vti', exportCells(board, 'vti'));
  save('pattern.vti', exportCells(createPattern({ alive }), 'vti'));
  const found = python(`
import json
from vtkmodules.vtkIOXML import vtkXMLImageDataReader
def cubes(name):
  reader = vtkXMLImageDataReader()
  reader.SetFileName(name)
  reader.Update()
  image = reader.GetOutput()
  states = image.GetCellData().GetScalars()
  return [[*image.GetCell(i).GetBounds()[::2], states.GetTuple1(i)]
          for i in range(image.GetNumberOfCells()) if states.GetTuple1(i)]
print(json.dumps([cubes('board.vti'), cubes('pattern.vti')]))`);
  expect(found).toEqual([CELLS, alive.map((coord) => [...coord, 1])]);
});

it('ImageMagick sees in a GIF and a PNG exactly the frames that were drawn', () => {
  const soup = createBoard({ size: 12, rule: '4/4/5/M', random: { seed: 1, density: 0.2 } });
  const options = { generations: 5, size: 200, fps: 20 };
  const frames = [...renderFrames(soup, options)].map(({ pixels, palette }) =>
    Buffer.from([...pixels].flatMap((index) => palette[index])),
  );
  save('run.gif', renderGif(soup, options));
  save('last.png', renderPng(soup, options));
  const coloursIn = (name) => run('convert', name, '-coalesce', '-depth', '8', 'rgb:-');
  expect(coloursIn('run.gif').equals(Buffer.concat(frames))).toBe(true);
  expect(coloursIn('last.png').equals(frames[5])).toBe(true);
  expect(run('identify', '-format', '%T ', 'run.gif').toString()).toBe('5 '.repeat(6));
});

it('ImageMagick sees through a transparent background, with no trace of the frame before', () => {
  const options = { generations: 4, width: 61, height: 40, background: 'transparent' };
  const frames = [...renderFrames(catalogue('glider'), options)].map(toRgba);
  save('clear.gif', renderGif(catalogue('glider'), options));
  save('clear.png', renderPng(catalogue('glider'), options));
  const alphaOf = (rgba) => [...rgba.filter((_, i) => i % 4 === 3)];
  const alphaIn = (name) => alphaOf(run('convert', name, '-coalesce', '-depth', '8', 'rgba:-'));
  expect(new Set(alphaOf(frames[0]))).toEqual(new Set([0, 255]));
  expect(alphaIn('clear.gif')).toEqual(frames.flatMap(alphaOf));
  const [still] = renderFrames(catalogue('glider').step(4), { ...options, generations: 0 });
  expect(alphaIn('clear.png')).toEqual(alphaOf(toRgba(still)));
});

describe.each([
  [
    'a soup of five states',
    createBoard({ size: 14, rule: '4/4/5/M', random: { seed: 1 } }).step(3),
  ],
  ['a full torus', createBoard({ shape: [3, 4, 5], random: { seed: 1, density: 1 } })],
  ['a flat run', [...catalogue('gosper-gun').translate([-50, -9]).trajectory(40)]],
])('the mesh of %s', (_, source) => {
  const population = [source].flat().reduce((sum, space) => sum + space.population, 0);

  it('is closed in VTK, and holds as much as the population', () => {
    save('cells.stl', exportMesh(source, 'stl'));
    save('cells.glb', exportMesh(source, 'glb'));
    const [stl, glb] = python(`
import json, numpy
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkFiltersCore import vtkCleanPolyData, vtkFeatureEdges
from vtkmodules.vtkFiltersGeometry import vtkCompositeDataGeometryFilter
from vtkmodules.vtkIOGeometry import vtkGLTFReader, vtkSTLReader
def then(source, step):
  step.SetInputConnection(source.GetOutputPort())
  step.Update()
  return step
def measure(reader, name):
  reader.SetFileName(name)
  whole = then(reader, vtkCompositeDataGeometryFilter()) if 'glb' in name else reader
  welded = vtkCleanPolyData()
  welded.SetTolerance(1e-5)
  mesh = then(whole, welded).GetOutput()
  rims = vtkFeatureEdges()
  rims.FeatureEdgesOff()
  rims.NonManifoldEdgesOff()
  triangles = vtk_to_numpy(mesh.GetPolys().GetConnectivityArray()).reshape(-1, 3)
  corners = vtk_to_numpy(mesh.GetPoints().GetData()).astype(float)[triangles]
  return {'volume': numpy.linalg.det(corners).sum() / 6,
          'rims': then(welded, rims).GetOutput().GetNumberOfCells(),
          'bounds': [round(at) for at in mesh.GetBounds()]}
print(json.dumps([measure(vtkSTLReader(), 'cells.stl'), measure(vtkGLTFReader(), 'cells.glb')]))`);
    for (const mesh of [stl, glb]) {
      expect(mesh.volume).toBeCloseTo(population, 2);
      expect(mesh.rims).toBe(0);
    }
    // glTF has y up where we have z, and z towards the viewer where we have y away.
    const [left, right, front, back, bottom, top] = stl.bounds;
    expect(glb.bounds).toEqual([left, right, bottom, top, 0 - back, 0 - front]);
  });

  it("passes Khronos's glTF validator", async () => {
    const { issues } = await validateBytes(exportMesh(source, 'glb'));
    expect(issues.messages).toEqual([]);
  });
});
