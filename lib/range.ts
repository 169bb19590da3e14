/** The whole numbers from `from` up to but not at `to`. */
export const range = (from: number, to: number): number[] => times(to - from, (i) => from + i);

export const times = <T>(length: number, make: (i: number) => T): T[] =>
  Array.from({ length }, (_, i) => make(i));
