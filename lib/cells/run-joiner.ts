import type { Interleaved } from '../coords';
import type { Cells, RunVisitor } from './cells';
import { lowestBit } from './planes';

/** Turns the words of a row, taken from left to right, into its longest runs. */
export class RunJoiner {
  /** The row is set here, from the second axis on. */
  readonly coord: Float64Array;
  /** Each plane's next word is set here. */
  readonly words: Int32Array;
  private length = 0;
  private state = 0;

  constructor(
    dimensions: number,
    planes: number,
    private readonly visit: RunVisitor,
  ) {
    this.coord = new Float64Array(dimensions);
    this.words = new Int32Array(planes);
  }

  /** Takes in `words`, whose lowest bit is the cell at `first`. */
  take(first: number): void {
    const { coord, words } = this;
    let left = 0;
    for (let plane = 0; plane < words.length; plane++) left |= words[plane];
    while (left !== 0) {
      const x = lowestBit(left);
      let alike = left;
      let state = 0;
      for (let plane = 0; plane < words.length; plane++) {
        const bit = (words[plane] >>> x) & 1;
        state |= bit << plane;
        alike &= words[plane] ^ (bit - 1);
      }
      // Adding its lowest bit carries through the first run of ones and clears it.
      const run = alike & ~(alike + (1 << x));
      left ^= run;
      if (state !== this.state || first + x !== coord[0] + this.length) {
        this.flush();
        coord[0] = first + x;
        this.state = state;
      }
      this.length += 32 - Math.clz32(run) - x;
    }
  }

  /** Ends the run in hand, as the end of a row must. */
  flush(): void {
    if (this.length > 0) this.visit(this.coord, this.length, this.state);
    this.length = this.state = 0;
  }
}

export function listRuns(cells: Pick<Cells, 'forEachRun'>, list: Interleaved): void {
  let end = 0;
  cells.forEachRun((coord, length) => {
    for (let x = 0; x < length; x++) {
      list[end++] = coord[0] + x;
      for (let axis = 1; axis < coord.length; axis++) list[end++] = coord[axis];
    }
  });
}
