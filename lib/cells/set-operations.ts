/** Whose state a cell keeps where only one side has it alive, and where both do. */
export interface SetOperation {
  // Each is a mask: all ones to keep the state, and 0 to drop it.
  readonly oursAlone: number;
  readonly theirsAlone: number;
  readonly oursOfBoth: number;
  readonly theirsOfBoth: number;
}

const keeping = (...kept: (keyof SetOperation)[]): SetOperation => ({
  oursAlone: kept.includes('oursAlone') ? -1 : 0,
  theirsAlone: kept.includes('theirsAlone') ? -1 : 0,
  oursOfBoth: kept.includes('oursOfBoth') ? -1 : 0,
  theirsOfBoth: kept.includes('theirsOfBoth') ? -1 : 0,
});

export const UNION = keeping('oursAlone', 'theirsAlone', 'theirsOfBoth');
export const INTERSECTION = keeping('oursOfBoth');
export const DIFFERENCE = keeping('oursAlone');
export const XOR = keeping('oursAlone', 'theirsAlone');

/** One plane of 32 cells, given which of those cells are alive on both sides. */
export const combinedWord = (keeps: SetOperation, ours: number, theirs: number, both: number) =>
  (~both & ((ours & keeps.oursAlone) | (theirs & keeps.theirsAlone))) |
  (both & ((ours & keeps.oursOfBoth) | (theirs & keeps.theirsOfBoth)));
