// The faces between live cells and dead ones. Cell (x, y, z) is the unit cube from that corner on.
import { type Box, enclosing, finiteBox, mapBox, shapeOf } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import { DIFFERENCE } from '../../cells/set-operations';
import { TreeCells } from '../../cells/tree-cells';
import { LifeError } from '../../errors';
import type { Rule } from '../../rule/rule';
import { checkSpace, Space } from '../../space';
import { partsOf } from '../../space/parts';

/** Both formats hold 32-bit floats, which count exactly up to 2²⁴. */
const MAX_SIDE = 2 ** 24;
const MAX_FACES = 2 ** 24;
const MAX_LAYERS = 2 ** 16;

/** `corners` is x, y and z of four corners, anticlockwise from outside. Both arrays are reused. */
type FaceVisitor = (corners: Float32Array, normal: readonly number[], state: number) => void;

export interface Surface {
  readonly rule: Rule;
  readonly faces: number;
  forEachFace(visit: FaceVisitor): void;
}

/** The cells whose face towards `sign` along `axis` is bare. `z` is their layer, if they are flat. */
interface Side {
  readonly cells: Cells;
  readonly axis: number;
  readonly sign: number;
  readonly z: number;
}

/** A space of up to three dimensions, or a run of flat ones stacked along z. */
export function surfaceOf(source: Space | Iterable<Space>): Surface {
  const isRun = !(source instanceof Space) && Symbol.iterator in Object(source);
  const sides: Side[] = [];
  let [faces, z] = [0, 0];
  let first: Space | undefined, below: Cells | undefined, reach: Box<bigint> | undefined;

  function addSide(cells: Cells, cover: Cells | undefined, axis: number, sign: number, z: number) {
    const bare = cover ? cells.combined(DIFFERENCE, cover) : cells;
    if (bare.population > 0) sides.push({ cells: bare, axis, sign, z });
    faces += Number(bare.population);
    if (faces > MAX_FACES) throw new LifeError('This mesh is past the limit of 2^24 faces');
  }

  for (const space of (isRun ? source : [source]) as Iterable<Space>) {
    checkLayer(space, (first ??= space), isRun, z);
    // A tree has no edges to wrap round, and its cost follows the cells and not their box.
    const cells = TreeCells.of(partsOf(space).cells);
    if (cells.bounds) reach = enclosing(reach ?? cells.bounds, cells.bounds);
    for (let axis = 0; axis < Math.max(space.dimensions, 2); axis++) {
      for (const sign of [-1, 1]) {
        const back = space.extent.min.map((_, each) => BigInt(each === axis ? -sign : 0));
        addSide(cells, axis < space.dimensions ? cells.translated(back) : undefined, axis, sign, z);
      }
    }
    if (space.dimensions === 3) break;
    if (below) addSide(below, cells, 2, 1, z - 1);
    addSide(cells, below, 2, -1, z++);
    below = cells;
  }
  if (below) addSide(below, undefined, 2, 1, z - 1);
  if (!first || !reach) throw new LifeError('There is no live cell to make a mesh of');

  const box = finiteBox(first.extent, () => reach);
  const shape = shapeOf(mapBox(box, (at, axis) => Number(BigInt(at) - BigInt(box.min[axis]))));
  if (Math.max(...shape) > MAX_SIDE) {
    throw new LifeError(`A mesh is at most 2^24 cells a side, but this one is ${shape.join('×')}`);
  }
  const home = box.min.map((at) => -BigInt(at));
  return {
    rule: first.rule,
    faces,
    forEachFace: (visit) => sides.forEach((side) => visitSide(side, home, visit)),
  };
}

function checkLayer(space: Space, first: Space, isRun: boolean, z: number): void {
  checkSpace(space);
  if (space.dimensions > (isRun ? 2 : 3)) {
    throw new LifeError(
      `A mesh holds one 3D space or a run of 2D ones, but this is a ${space.dimensions}D ${isRun ? 'run' : 'space'}; the library's slice() takes one dimension away`,
    );
  }
  if (space.dimensions !== first.dimensions || space.rule.states !== first.rule.states) {
    throw new LifeError(`Layer ${z} of the mesh differs from the first in dimensions or states`);
  }
  checkLayerCount(z + 1);
}

export function checkLayerCount(count: number): void {
  if (count > MAX_LAYERS) throw new LifeError(`A mesh has at most ${MAX_LAYERS} generations`);
}

function visitSide({ cells, axis, sign, z }: Side, home: bigint[], visit: FaceVisitor): void {
  const normal = [0, 0, 0].with(axis, sign);
  // From the first of these axes to the second is anticlockwise, seen from where the normal points.
  const [u, v] = [(axis + 3 + sign) % 3, (axis + 3 - sign) % 3];
  const square = [[], [u], [u, v], [v]].flatMap((steps) =>
    normal.map((out, each) => Number(out > 0 || steps.includes(each))),
  );
  const corners = new Float32Array(12);
  cells.translated(home).forEachRun((coord, length, state) => {
    for (let x = coord[0]; x < coord[0] + length; x++) {
      for (let i = 0; i < 12; i += 3) {
        corners[i] = square[i] + x;
        corners[i + 1] = square[i + 1] + (coord[1] ?? 0);
        corners[i + 2] = square[i + 2] + (coord[2] ?? z);
      }
      visit(corners, normal, state);
    }
  });
}

/** The corners of the two triangles of a face. */
export const TRIANGLES = [
  [0, 1, 2],
  [0, 2, 3],
] as const;
