import { exportCells, type ExportFormat, exportMesh, type Format, formatPattern } from '../../lib';
import { formatsFor, identify, type MeshFormat, type Space } from '../../lib';
import { volume } from './geometry';
import type { Moment } from './timeline';
import { shapeOf } from './world';

export type FileFormat = Format | ExportFormat | MeshFormat;

export interface Choice<Name = FileFormat> {
  readonly format: Name;
  readonly title: string;
  readonly extension: string;
  /** Whether the file would not open again as this very scene. */
  readonly isExport: boolean;
}

type Names = [title: string, extension?: string];

const FILES: Record<Format, Names> = {
  rle: ['RLE'],
  rlen: ['RLE in any dimension'],
  rle3: ["Golly's 3D RLE"],
  macrocell: ['Macrocell', 'mc'],
  plaintext: ['Plain text', 'cells'],
  life105: ['Life 1.05', 'lif'],
  life106: ['Life 1.06', 'life'],
  apgcode: ['Census id'],
};

const EXPORTS: Record<ExportFormat, Names> = {
  csv: ['Cells alone: coordinates'],
  json: ['Cells alone: coordinates'],
  npy: ['Cells alone: numpy'],
  vti: ['Cells alone: ParaView'],
  vox: ['Cells alone: MagicaVoxel'],
};

const MESHES: Record<MeshFormat, Names> = {
  stl: ['Mesh for printing'],
  glb: ['Mesh in colour: glTF'],
};

const isCells = (format: FileFormat): format is ExportFormat => format in EXPORTS;
const isMesh = (format: FileFormat): format is MeshFormat => format in MESHES;

/** Leaves out the formats that would lose the world's rule or grid, or that cannot hold its cells. */
export const choicesFor = (world: Space): Choice[] =>
  [...formatsFor(world), ...(Object.keys({ ...EXPORTS, ...MESHES }) as FileFormat[])]
    .filter((format) => holdsCells(format, world))
    .map((format) => {
      const [title, extension = format] = { ...FILES, ...EXPORTS, ...MESHES }[format];
      return { format, title, extension, isExport: format === 'apgcode' || !(format in FILES) };
    });

/** By the limits in docs/files.md and docs/exports.md. */
function holdsCells(format: FileFormat, world: Space): boolean {
  const { population, bounds } = world.exact;
  const spans = shapeOf(world).map((_, axis) =>
    bounds ? Number(bounds.max[axis] - bounds.min[axis]) + 1 : 1,
  );
  const box = shapeOf(world).map((side, axis) => (side < Infinity ? side : spans[axis]));
  const isNear = [...(bounds?.min ?? []), ...(bounds?.max ?? [])].every(
    (at) => Math.abs(Number(at)) < 2 ** 51,
  );
  const coordinates = Number(population) * world.dimensions;
  switch (format) {
    case 'rlen':
    case 'macrocell':
      return true;
    case 'rle':
    case 'rle3':
      return isNear && population <= 2 ** 30;
    case 'life106':
      return isNear && coordinates <= 2 ** 25;
    case 'csv':
    case 'json':
      return isNear && coordinates <= 2 ** 27;
    case 'plaintext':
    case 'life105':
      return isNear && volume(spans) < 2 ** 27;
    case 'npy':
      return isNear && volume(box) <= 2 ** 30;
    case 'vti':
      return box.length <= 3 && holdsCells('npy', world);
    case 'vox':
      return holdsCells('vti', world) && box.every((side) => side <= 256);
    case 'stl':
    case 'glb': {
      const faces = 6 * Number(population);
      return box.length === 3 && faces > 0 && Math.max(faces, ...box) <= 2 ** 24;
    }
    case 'apgcode':
      return population <= 1000 && recursSoon(world);
  }
}

function recursSoon(world: Space): boolean {
  const { id, start } = identify(world, { maxGenerations: 300, maxPopulation: 2000 });
  return id !== undefined && start === 0;
}

/** With no format, RLE or its like in other dimensions. */
export function fileOf({ world, about }: Moment, format?: FileFormat): Uint8Array {
  if (format && isCells(format)) return exportCells(world, format);
  if (format && isMesh(format)) return exportMesh(world, format);
  const { madeFor, ...notes } = about;
  const caveat = madeFor && notes.comments.length > 0 ? [`The above is about ${madeFor}.`] : [];
  const comments = [...notes.comments, ...caveat];
  return new TextEncoder().encode(formatPattern(world, format, { ...notes, comments }));
}
