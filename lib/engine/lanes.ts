import { perObject } from '../cache';
import type { Packed } from '../cells/plane-cells';
import { type Planes, populationOf } from '../cells/planes';
import type { SetOperation } from '../cells/set-operations';
import { VECTOR_BYTES } from '../circuit/wasm';
import { volume } from '../grid';
import { laneRoutines, type LaneRoutines, LANES, MASK, PLANES, SQUARE_ROW } from './lane-routines';
import { WINDOW, WINDOW_BYTES } from './lane-routines';
import { type Block, laneCount, laneMask, laneStartsOf, type Layout, overlaps } from './layout';
import { vectorBytesOf } from './layout';
import { Rows } from './rows';

const WINDOW_WORDS = WINDOW_BYTES / 4;

/** The lanes in use, and then for each axis those that own their last position along it. */
const masksOf = perObject((layout: Layout) => [
  laneMask(layout),
  ...layout.spans.map((_, axis) => laneMask(layout, axis, overlaps(layout, axis))),
]);

/** A board's cells as the dense engines hold them. Margins and spare lanes may hold anything. */
export class Lanes implements Packed {
  constructor(
    readonly layout: Layout,
    readonly block: Block,
    readonly words: Int32Array,
  ) {}

  /** Overwrites every position with the given cells. */
  pack(planes: Planes): void {
    const { stride, planeWords } = this;
    const { words, gather, transpose } = this.routinesForPieces();
    planes.forEach((cells, plane) => words.set(cells, PLANES / 4 + plane * planeWords));
    // Spare lanes are stepped too, and life in them would keep a settled board awake.
    words.fill(0, 0, MASK / 4);
    const window = words.subarray(WINDOW / 4, PLANES / 4);
    let [start, end] = [0, 0];
    const flush = () => this.words.set(window.subarray(0, end - start), start);
    this.eachPiece(gather, (address, length, movePlanes) => {
      if (end === 0 || address + length * stride > start + WINDOW_WORDS) {
        flush();
        window.fill(0, 0, this.words.length - (start = address));
      }
      movePlanes();
      transpose(0, SQUARE_ROW, WINDOW + 4 * (address - start), 4 * stride, 4 * stride);
      end = address + length * stride;
    });
    flush();
  }

  unpack(): Planes {
    const { stride, planeWords, block } = this;
    const routines = this.routinesForPieces();
    const { words, scatter, transpose } = routines;
    const startOf = (plane: number) => PLANES / 4 + plane * planeWords;
    words.fill(0, startOf(0), startOf(block.planes));
    const inWindow = this.windowIn(routines);
    this.eachPiece(scatter, (address, length, movePlanes) => {
      if (transpose(inWindow(address, length), 4 * stride, 0, SQUARE_ROW, 4 * stride)) movePlanes();
    });
    return Array.from({ length: block.planes }, (_, plane) =>
      new Uint32Array(words.buffer, 4 * startOf(plane), planeWords).slice(),
    );
  }

  combined(operation: SetOperation, theirs: Packed): Lanes | undefined {
    if (!(theirs instanceof Lanes) || theirs.block !== this.block || this.block.planes > 1)
      return undefined;
    const { oursAlone, theirsAlone, oursOfBoth, theirsOfBoth } = operation;
    const [{ words, combine }, result] = [laneRoutines(), new Int32Array(this.words.length)];
    for (let at = 0; at < result.length; at += WINDOW_WORDS) {
      const length = Math.min(WINDOW_WORDS, result.length - at);
      words.set(this.words.subarray(at, at + length), WINDOW / 4);
      words.set(theirs.words.subarray(at, at + length), PLANES / 4);
      combine(oursAlone, theirsAlone, oursOfBoth | theirsOfBoth, 4 * length);
      result.set(words.subarray(WINDOW / 4, WINDOW / 4 + length), at);
    }
    return new Lanes(this.layout, this.block, result);
  }

  population(): number {
    const { layout, block, stride } = this;
    if (vectorBytesOf(layout) < VECTOR_BYTES) return populationOf(this.unpack());
    const { spans } = layout;
    const routines = laneRoutines();
    const inWindow = this.windowIn(routines);
    const count = (from: number, positions: number): number => {
      let total = 0;
      while (positions > 0) {
        const length = Math.min(positions, Math.floor(WINDOW_WORDS / stride));
        total += routines.count(inWindow(from, length), length, block.planes, 4 * layout.words);
        from += length * stride;
        positions -= length;
      }
      return total;
    };
    const narrow = (lanes: Int32Array) => {
      for (let i = 0; i < lanes.length; i++) routines.words[MASK / 4 + i] &= lanes[i];
    };

    // At the last position along an axis, the lanes that hold only a copy are left out.
    const [used, ...owners] = masksOf(layout);
    // Axes with neither copies nor margins run on into the next.
    const along = spans.findIndex(
      (_, axis) => axis === spans.length - 1 || overlaps(layout, axis) + block.margins[axis] > 0,
    );
    const slice = volume(spans.slice(0, along));
    const rows = new Rows(layout, block);
    let population = 0;
    do {
      for (let i = 0; i < used.length; i++) routines.words[MASK / 4 + i] = used[i];
      for (let axis = along + 1; axis < spans.length; axis++) {
        if (rows.at[axis] === spans[axis] - 1) narrow(owners[axis]);
      }
      population += count(rows.address, (spans[along] - 1) * slice);
      narrow(owners[along]);
      population += count(rows.address + (spans[along] - 1) * slice * stride, slice);
    } while (rows.next(along));
    return population;
  }

  /** Words at each position. */
  private get stride(): number {
    return this.block.planes * this.layout.words;
  }

  private get planeWords(): number {
    return Math.ceil(volume(this.layout.shape) / 32);
  }

  /** Gives the address of some positions in the window, which slides on to them if need be. */
  private windowIn({ words }: LaneRoutines): (address: number, positions: number) => number {
    const { stride } = this;
    let start = -Infinity;
    return (address, positions) => {
      if (address + positions * stride > start + WINDOW_WORDS)
        words.set(this.words.subarray((start = address), address + WINDOW_WORDS), WINDOW / 4);
      return WINDOW + 4 * (address - start);
    };
  }

  private routinesForPieces(): LaneRoutines {
    const routines = laneRoutines(4 * this.block.planes * this.planeWords);
    const starts = laneStartsOf(this.layout);
    for (let lane = 0; lane < starts.length; lane++) {
      routines.words[LANES / 4 + 2 * lane] = starts[lane];
      routines.words[LANES / 4 + 2 * lane + 1] = (lane & 31) * SQUARE_ROW + 4 * (lane >> 5);
    }
    return routines;
  }

  /** Visits the pieces in the order of their addresses, each with a way to `move` all its planes. */
  private eachPiece(
    move: LaneRoutines['gather'],
    visit: (address: number, length: number, movePlanes: () => void) => void,
  ): void {
    const { layout, block, stride, planeWords } = this;
    const [rows, [width], lanes] = [new Rows(layout, block), layout.spans, laneCount(layout)];
    let [x, length] = [0, 0];
    const movePlanes = () => {
      for (let plane = 0; plane < block.planes; plane++) {
        const [cells, column] = [PLANES + 4 * plane * planeWords, 4 * plane * layout.words];
        move(cells, column, lanes, rows.cell + x, (-1 >>> -length) | 0);
      }
    };
    do {
      for (x = 0; x < width; x += 32) {
        length = Math.min(32, width - x);
        visit(rows.address + x * stride, length, movePlanes);
      }
    } while (rows.next());
  }
}
