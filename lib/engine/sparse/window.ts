/**
 * Both sparse engines step space through a window: a cube with a margin around it, gathered from
 * the cubes that it overlaps. Nothing is known past the window, so each generation spoils one more
 * layer of the margin, until only the cube is left.
 *
 *   a tile and its neighbours        the four leaves of a node
 *      +---+---+---+                     +-----+-----+
 *      |  .|...|.  |                     |.....|.....|
 *      +---+---+---+     . margin        |..###|###..|
 *      |  .|###|.  |     # cube          +-----+-----+
 *      +---+---+---+                     |..###|###..|
 *      |  .|...|.  |                     |.....|.....|
 *      +---+---+---+                     +-----+-----+
 *
 * In scratch memory each row of the window is one lane of a vector, so a neighbour along the first
 * axis is a shift. The list of rows is cut into as many slabs as there are lanes, and vector j
 * holds row j of every slab, so any other neighbour is another vector at a fixed distance.
 * Whatever leaks from lane to lane lands in cells that are spoilt anyway. The wider vectors of
 * machine code hold two or four such windows side by side.
 */
import { type Cube, cubeOf, type Leaf, leafOf } from '../../cells/leaf';
import { largeDiagram } from '../../circuit/table';
import { VECTOR_BYTES } from '../../circuit/wasm';
import { type Law, planesOf } from '../../rule/law';
import { radiusOf } from '../../stencil';

/** Along one axis of a window: `length` cells from cell `from` of the next cube in line. */
interface Overlap {
  readonly from: number;
  readonly length: number;
}

export interface Window {
  readonly law: Law;
  /** What it is gathered from, and what is left of it. */
  readonly cube: Cube;
  readonly spans: readonly Overlap[];
  readonly side: number;
  readonly margin: number;
  /** The most generations that the margin lasts: a power of two. */
  readonly stride: number;
  /** Rows in a slab, and so vectors in a plane. */
  readonly height: number;
  /** Vectors before and after each plane, which show each slab the rows of those next to it. */
  readonly halo: number;
  readonly vectorBytes: number;
  readonly planeBytes: number;
  /** Each generation of a pass has its own copy of the window, so many bytes after the last. */
  readonly copyBytes: number;
}

/** Leaves along each side of a tile, by dimensions. */
const TILE_LEAVES = [1, 3, 3, 3, 1, 1];
/** Past this many cells in a neighbourhood's box, a board's running sums beat one flat circuit. */
const MAX_BOX = 800;

export const windowsFit = ({ neighbourhood, dimensions }: Law): boolean =>
  radiusOf(neighbourhood) <= leafOf(dimensions, 1).side / 2 &&
  (2 * radiusOf(neighbourhood) + 1) ** dimensions <= MAX_BOX;

/** To walk a diagram costs far more than a look-up, so its leaves are smaller, and recur more often. */
export function nodeLeaf(law: Law): Leaf {
  const usual = leafOf(law.dimensions, planesOf(law));
  const canSplit = law.dimensions === 2 && 4 * radiusOf(law.neighbourhood) <= usual.side;
  return canSplit && largeDiagram(law, 'window') ? leafOf(2, usual.planes, usual.level - 1) : usual;
}

export function nodeWindow(law: Law): Window {
  const leaf = nodeLeaf(law);
  const whole = { from: 0, length: leaf.side };
  return windowOf(law, leaf, [whole, whole], VECTOR_BYTES);
}

export function tileWindow(law: Law, vectorBytes: number): Window {
  const leaf = leafOf(law.dimensions, planesOf(law));
  const [side, margin] = [leaf.side * TILE_LEAVES[law.dimensions - 1], leaf.side / 2];
  const spans = [
    { from: side - margin, length: margin },
    { from: 0, length: side },
    { from: 0, length: margin },
  ];
  return windowOf(law, cubeOf(law.dimensions, leaf.planes, side), spans, vectorBytes);
}

function windowOf(law: Law, cube: Cube, spans: Overlap[], vectorBytes: number): Window {
  const side = spans.reduce((sum, { length }) => sum + length, 0);
  const [margin, radius] = [(side - cube.side) / 2, radiusOf(law.neighbourhood)];
  const rows = side ** (law.dimensions - 1);
  const height = Math.ceil((rows * side) / (8 * VECTOR_BYTES));
  const halo = (radius * (rows - 1)) / (side - 1);
  const stride = 2 ** Math.floor(Math.log2(margin / radius));
  const planeBytes = (height + 2 * halo) * vectorBytes;
  const copyBytes = cube.planes * planeBytes;
  return {
    law,
    cube,
    spans,
    side,
    margin,
    stride,
    height,
    halo,
    vectorBytes,
    planeBytes,
    copyBytes,
  };
}

/** Where a row of the first plane lies in a copy of the window. */
export const rowAddress = ({ height, halo, side, vectorBytes }: Window, row: number): number =>
  (halo + (row % height)) * vectorBytes + (Math.floor(row / height) * side) / 8;

/** The number of a row of a cube, given its coordinates from the second axis on. */
export const rowAt = (at: readonly number[], side: number): number =>
  at.reduceRight((row, each) => row * side + each, 0);
