// From a board or a pattern to one ink for each cell, or for each block of cells, in a box.
import { Board, toPlanes } from '../board';
import { countBits, occupied, stateAt } from '../cells/planes';
import { forEachBlock } from '../cells/tree-queries';
import type { Cells } from '../formats/cells';
import { coordOf, indexOf, stridesOf, volume } from '../grid';
import { type Pattern, treeOf } from '../pattern';
import type { Box } from './box';
import { FULL, inkOf, toneOfState } from './palette';

/** `shape` counts samples, each a cube of `block` cells a side, which is a power of two. */
export interface Lens extends Box {
  readonly block: number;
  /** Whether a sparse block is fainter than a crowded one. */
  readonly shaded: boolean;
}

/** For each sample, the state of one of its live cells or 0, and for a block how many it has. */
interface Tally {
  readonly states: Uint8Array;
  readonly counts?: Float32Array;
}

/** A block with a single live cell must still show. */
const FAINTEST = 5;

/** A board's lens covers the whole board; a pattern's covers all its live cells. */
export function sample(source: Cells, lens: Lens): Uint8Array {
  const { states: inks, counts } =
    source instanceof Board ? tallyBoard(source, lens) : tallyPattern(source, lens);
  const fullInks = Uint8Array.from({ length: source.rule.states }, (_, state) =>
    state ? inkOf(toneOfState(state, source.rule.states)) : 0,
  );
  for (let i = 0; i < inks.length; i++) inks[i] = fullInks[inks[i]];
  if (!counts || !lens.shaded) return inks;
  const crowded = lens.block ** source.dimensions * 0.6;
  for (let i = 0; i < inks.length; i++) {
    if (!inks[i] || counts[i] >= crowded) continue;
    inks[i] -= Math.round((FULL - FAINTEST) * (1 - Math.sqrt(counts[i] / crowded)));
  }
  return inks;
}

function tallyPattern(pattern: Pattern, { min, shape, block }: Lens): Tally {
  if (block === 1) return { states: pattern.sample({ origin: min, shape }) };
  const [states, counts] = [new Uint8Array(volume(shape)), new Float32Array(volume(shape))];
  const strides = stridesOf(shape);
  forEachBlock(treeOf(pattern), Math.log2(block), (coord, population, state) => {
    let at = 0;
    for (let axis = 0; axis < coord.length; axis++) {
      at += (coord[axis] - min[axis] / block) * strides[axis];
    }
    states[at] = state;
    counts[at] += population;
  });
  return { states, counts };
}

/** Counts the packed bits, up to a word at a time, so that a huge board is never unpacked. */
function tallyBoard(board: Board, { shape, block }: Lens): Tally {
  if (block === 1) return { states: board.cells() };
  const [states, counts] = [new Uint8Array(volume(shape)), new Float32Array(volume(shape))];
  const planes = toPlanes(board);
  const words = occupied(planes);
  const [width, ...others] = board.shape;
  const [piece, rows, sampleRows] = [Math.min(block, 32), volume(others), shape.slice(1)];
  const shift = Math.log2(block);
  for (let row = 0; row < rows; row++) {
    const inBlocks = coordOf(row, others).map((at) => Math.floor(at / block));
    const first = indexOf(inBlocks, sampleRows) * shape[0];
    for (let x = 0; x < width; x += piece) {
      const cell = row * width + x;
      const bits = bitsAt(words, cell, Math.min(piece, width - x));
      if (bits === 0) continue;
      const at = first + (x >>> shift);
      counts[at] += countBits(bits);
      states[at] ||= stateAt(planes, cell + 31 - Math.clz32(bits));
    }
  }
  return { states, counts };
}

/** From 1 to 32 bits, which may lie across two words. */
function bitsAt(words: Uint32Array, start: number, count: number): number {
  const offset = start & 31;
  const low = words[start >>> 5] >>> offset;
  const high = offset + count > 32 ? words[(start >>> 5) + 1] << (32 - offset) : 0;
  return (low | high) & (-1 >>> (32 - count));
}
