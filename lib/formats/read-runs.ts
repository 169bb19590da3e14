// The body of RLE, RLE3 and .rlen: items of the form [count]tag. See docs/files.md for the tags.
import { centredBox } from '../cells/box';
import type { Tree } from '../cells/tree';
import { translated } from '../cells/tree-algebra';
import type { Reading } from './reading';
import { LongRunCanvas, type RunCanvas } from './run-canvas';
import type { Source } from './source';

/** Runs may spread this far from a corner this far out, and every coordinate stays exact. */
export const REACH = 2 ** 52 - 1;

/** What to take from a coordinate to bring it within reach. */
export const farPart = (at: bigint): bigint => (at > REACH || at < -REACH ? at : 0n);

const code = (character: string) => character.charCodeAt(0);
const [A, X, P, Y, Z] = [...'AXpyz'].map(code);
// Literals, so that they are folded into the hot loop.
const LF = 10;
const ZERO = 48;
const NINE = 57;
const DEAD = 98;
const ALIVE = 111;
const OTHER = 10;

/** For each byte: the value of a digit, -2 for `b`, -1 for `o`, or else `OTHER`. */
const KINDS = Int8Array.from({ length: 256 }, (_, byte) =>
  byte >= ZERO && byte <= NINE ? byte - ZERO : byte === DEAD ? -2 : byte === ALIVE ? -1 : OTHER,
);

interface RunsBody {
  /** Where the first cell goes. */
  readonly corner: readonly bigint[];
  /** The box that a header gives. Runs that reach its last cell are whole even with no `!`. */
  readonly sides?: readonly number[];
}

/** Reads a body into unbounded space. */
export function readTree(reading: Reading, { corner, sides }: RunsBody): Tree {
  const canvas = new LongRunCanvas(corner.length, reading.rule.states);
  const beyond = corner.map(farPart);
  readRuns(reading, canvas, { corner: corner.map((at, axis) => at - beyond[axis]), sides });
  return translated(canvas.toTree(), beyond);
}

export function readRuns(reading: Reading, canvas: RunCanvas, body: RunsBody): void {
  const { source } = reading;
  const pen = new Pen(reading, canvas, body.corner.map(Number));
  for (pen.shortRuns(); source.skipSpace(); pen.shortRuns()) {
    if (source.bytes[source.at] === code('!')) return;
    pen.item();
  }
  if (!body.sides || !pen.hasCovered(body.sides)) throw cutShort(source);
}

const cutShort = (source: Source) =>
  source.error(
    "The file is cut short: its cells do not end with '!'; if none is missing, add that",
  );

/** Follows the items of a body, and draws their live cells. */
class Pen {
  private readonly source: Source;
  private readonly coord: number[];
  /** On each axis, a live cell may lie from `low` up to but not at `high`. */
  private readonly low: readonly number[];
  private readonly high: number[];
  private isRowInside = true;
  /** The state that each number in the file stands for, once it has been met. */
  private readonly states = new Int16Array(256).fill(-1);

  constructor(
    private readonly reading: Reading,
    private readonly canvas: RunCanvas,
    private readonly corner: readonly number[],
  ) {
    const shape =
      (reading.dropsCells ? undefined : reading.grid?.shape) ?? corner.map(() => Infinity);
    this.source = reading.source;
    this.coord = [...corner];
    this.low = centredBox(shape).min;
    this.high = shape.map((size, axis) =>
      size === Infinity ? corner[axis] + REACH : this.low[axis] + size,
    );
    this.move(0, 0);
  }

  /** Takes short runs of `b` and `o`, which are most of any file, gathering them into words. */
  shortRuns(): void {
    const { source, canvas, coord } = this;
    const { bytes } = source;
    if (!this.isRowInside || coord[0] < this.low[0]) return;
    const room = Math.min(this.high[0] - coord[0], 2 ** 29) | 0;
    let taken = source.at | 0;
    let count = 0;
    // `word` holds the 32 cells from `base` on. Both that and `x` count from `coord[0]`.
    let word = 0;
    let base = 0;
    let x = 0;
    for (let at = taken, limit = Math.min(32, room); at < bytes.length; at++) {
      const kind = KINDS[bytes[at]];
      if (kind === OTHER) {
        if (bytes[at] === LF && count === 0) continue;
        break;
      }
      // No processor can guess the next byte of a soup, so masks stand in for branches.
      const isTag = kind >> 31;
      const isAlive = isTag & -(kind & 1);
      const length = (count + ((count - 1) >>> 31)) & isTag;
      count = (count * 10 + kind) & ~isTag;
      if ((count | isTag) === 0 || count > 9999) break;
      if (x + length > limit) {
        if (x + length > room || (length & isAlive) > 32) break;
        if (word !== 0) canvas.bits(coord[0] + base, word);
        word = 0;
        base = x + (length & ~isAlive);
        limit = Math.min(base + 32, room);
      }
      word |= (isAlive >>> (32 - length)) << (x - base);
      x += length;
      taken += (at + 1 - taken) & isTag;
    }
    if (word !== 0) canvas.bits(coord[0] + base, word);
    coord[0] += x;
    source.at = taken;
  }

  /** Takes any one item, or a comment. */
  item(): void {
    const { source } = this;
    const { bytes, at: start } = source;
    if (bytes[start] === code('#')) return this.reading.note(source.line());
    const count = this.count();
    const tag = bytes[source.at];
    if (source.done) throw cutShort(source);
    // Real files have a count with nothing after it.
    if (tag === code('!')) return;
    source.at++;
    if (tag === DEAD || tag === code('.')) this.coord[0] += count;
    else if (tag >= A && tag <= X) this.draw(count, tag - A + 1, start);
    else if (tag === ALIVE || tag === Z) this.draw(count, 1, start);
    else if (tag >= P && tag <= Y) this.draw(count, this.prefixed(tag), start);
    else {
      source.at--;
      this.move(this.axis(), count);
    }
  }

  hasCovered(sides: readonly number[]): boolean {
    const past = sides.map((side, i) => this.coord[i] - this.corner[i] - (i ? side - 1 : side));
    return (past.findLast(Boolean) ?? 0) >= 0;
  }

  /** Mail and editors wrap lines anywhere, so space inside a count means nothing. */
  private count(): number {
    const { source } = this;
    const { bytes, at: start } = source;
    let count = 0;
    while (bytes[source.at] >= ZERO && bytes[source.at] <= NINE) {
      count = count * 10 + (bytes[source.at++] - ZERO);
      if (count > REACH) throw source.error('This count is past the limit of 2^52', start);
      if (!(bytes[source.at] > 32 && bytes[source.at] < 128)) source.skipSpace();
    }
    if (count > 0 || source.at === start) return count || 1;
    throw source.error('A count of 0 means one cell to some programs and none to others', start);
  }

  /** Before `A` to `X`, `p` to `y` add 24, 48 and so on. Alone, they mark a live cell. */
  private prefixed(prefix: number): number {
    const { source } = this;
    const letter = source.skipSpace() ? source.bytes[source.at] : 0;
    if (letter < A || letter > X) return 1;
    source.at++;
    return 24 * (prefix - P + 1) + letter - A + 1;
  }

  private axis(): number {
    const { source, coord } = this;
    const start = source.at;
    const tag = source.peek();
    if (!'$/['.includes(tag)) throw source.unexpected("a count, a cell such as b or o, '$' or '!'");
    source.at++;
    const axis = tag === '[' ? source.integer('the number of an axis') : tag === '$' ? 1 : 2;
    if (tag === '[') {
      if (source.peek() !== ']') throw source.unexpected("']'");
      source.at++;
    }
    if (axis >= 1 && axis < coord.length) return axis;
    throw source.error(
      `This starts a new line on axis ${axis}, which ${coord.length}D cells lack`,
      start,
    );
  }

  private move(axis: number, count: number): void {
    const { coord, corner, low, high } = this;
    coord[axis] += count;
    for (let inner = 0; inner < axis; inner++) coord[inner] = corner[inner];
    this.isRowInside = coord.every((at, i) => i === 0 || (at >= low[i] && at < high[i]));
    if (this.isRowInside) this.canvas.moveTo(coord);
  }

  private draw(length: number, written: number, start: number): void {
    const { reading, coord, states, source } = this;
    const state =
      states[written] >= 0 ? states[written] : (states[written] = reading.stateOf(written, start));
    const x = coord[0];
    coord[0] += length;
    if (state === 0) return;
    if (!this.isRowInside || x < this.low[0] || coord[0] > this.high[0]) {
      const shape =
        !reading.dropsCells && reading.grid?.shape.join('×').replaceAll('Infinity', '∞');
      throw source.error(
        shape
          ? `This run puts cells off its ${shape} grid`
          : 'The cells spread past the limit of 2^52',
        start,
      );
    }
    // The cursor stays on the run meanwhile, to give a place to any refusal.
    const next = source.at;
    source.at = start;
    this.canvas.run(x, length, state);
    source.at = next;
  }
}
