/**
 * A kernel as data: loops over vectors in memory, with circuits inside. It says nothing of any
 * instruction set, and each target is a printer of it. Its only variables are pointers. A routine
 * is given some, and each loop makes its own from those around it, which are all that its body sees:
 *
 *     band(p0, p1, rows)
 *       loop rows, by 2:  p0 = p0 + 0, moving 4096      p1 = p1 + 0, moving 4096
 *         loop 64, by 16:  p0 = p0 + 0, moving 64       p1 = p1 + 0, moving 64
 *           pass  reads p0 - 4160, p0 - 4096, ...       writes p1 + 0, p1 + 64, ...
 *
 * So every address that a routine can touch is known before it runs; see footprint.ts.
 */
import type { Circuit } from './gates';

export interface Program<Name extends string = string> {
  /** 16, 32 or 64. A vector has a lane for each of its bits. */
  readonly vectorBytes: number;
  readonly routines: Readonly<Record<Name, Procedure>>;
}

/** It is called with up to three pointers, and then a number of rows. */
export interface Procedure {
  readonly pointers: number;
  readonly body: readonly Statement[];
}

/** Some bytes from one of the pointers in sight. */
export interface Address {
  readonly pointer: number;
  readonly offset: number;
  /** In a pass with rounds, which of the round's offsets to add. */
  readonly column?: number;
}

export type Statement = Loop | Branch | Compute | Gather | Stitch | Count;

export interface Loop {
  readonly kind: 'loop';
  readonly count: number | 'rows';
  /** Positions that one turn covers. The last turn steps back, so as to end with the range. */
  readonly tile: number;
  /** Whether it runs over the tile of the loop around it, less what a step back has repeated. */
  readonly resumes: boolean;
  /** Up to four. */
  readonly starts: readonly Address[];
  /** The bytes by which each pointer moves from one position to the next. */
  readonly strides: readonly number[];
  readonly body: readonly Statement[];
}

/** Tells the first turn of the loop around it from the rest. */
export interface Branch {
  readonly kind: 'branch';
  readonly first: readonly Statement[];
  readonly later: readonly Statement[];
}

export interface Read extends Address {
  /** Moves the bits of each 64-bit word so many places up, or if negative, down. */
  readonly shift?: number;
}

/** Runs a circuit on whole vectors. Each input is read before any later output is written. */
export interface Compute {
  readonly kind: 'compute';
  readonly circuit: Circuit;
  readonly reads: readonly Read[];
  readonly writes: readonly Address[];
  /** If present, it runs once for each row of this table of offsets. */
  readonly rounds?: { readonly columns: number; readonly offsets: Int32Array };
}

/** Makes a vector from lanes of others. A lane with no source is 0; one past the list is anything. */
export interface Gather {
  readonly kind: 'gather';
  readonly to: Address;
  /** An offset counts from the same pointer as `to`. */
  readonly sources: readonly ({ readonly offset: number; readonly lane: number } | undefined)[];
}

/** Copies single bits. A seam is four numbers: `words[to] |= rotateLeft(words[from], turn) & mask`. */
export interface Stitch {
  readonly kind: 'stitch';
  readonly words: Address;
  readonly seams: Int32Array;
}

/** Adds to a 64-bit total the masked lanes that are set in any vector of each position. */
export interface Count {
  readonly kind: 'count';
  readonly positions: readonly (readonly Address[])[];
  /** @default every lane */
  readonly mask?: Address;
  readonly total: Address;
}

export const SEAM_WORDS = 4;

export const plus = (address: Address, bytes: number): Address => ({
  ...address,
  offset: address.offset + bytes,
});

const pointersOf = (count: number): Address[] =>
  Array.from({ length: count }, (_, pointer) => ({ pointer, offset: 0 }));

export const procedure = (
  pointers: number,
  body: (...pointers: Address[]) => Statement[],
): Procedure => ({ pointers, body: body(...pointersOf(pointers)) });

export type LoopRange = Pick<Loop, 'count' | 'strides'> & Partial<Pick<Loop, 'tile' | 'resumes'>>;

/** Runs the body at every position of some ranges. The first is the innermost. */
export function nest(
  ranges: readonly LoopRange[],
  starts: readonly Address[],
  body: (pointers: readonly Address[]) => Statement[],
): Statement[] {
  const all = merged(ranges.filter(({ count, tile = 1 }) => count !== tile));
  const outer = all.pop();
  if (!outer) return body(starts);
  const inner = nest(all, pointersOf(starts.length), body);
  return [{ kind: 'loop', tile: 1, resumes: false, ...outer, starts, body: inner }];
}

/** Two ranges that walk on where the other stops are one longer range. */
function merged(ranges: readonly LoopRange[]): LoopRange[] {
  return ranges.reduce<LoopRange[]>((kept, range) => {
    const [inner, { count, strides, tile = 1 }] = [kept.at(-1), range];
    const innerCount = inner?.count;
    if (!inner || count === 'rows' || typeof innerCount !== 'number') return [...kept, range];
    const joins =
      tile === 1 &&
      !range.resumes &&
      (inner.tile ?? 1) === 1 &&
      strides.every((stride, i) => stride === inner.strides[i] * innerCount);
    return joins ? kept.with(-1, { ...inner, count: count * innerCount }) : [...kept, range];
  }, []);
}

/** Whether a loop's last turn may have to step back. */
export const isRagged = ({ count, tile = 1 }: LoopRange): boolean =>
  tile > 1 && (count === 'rows' || count % tile !== 0);
