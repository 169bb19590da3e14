/** The cells of the soups' box, in sets that live or die together. */
export type Orbits = readonly (readonly (readonly number[])[])[];

/** Many soups under one law, each in unbounded space of its own, and stepped together. */
export interface Cohort {
  /** The most soups that it holds. */
  readonly capacity: number;
  /** It steps only by multiples of this. */
  readonly pace: number;
  /** Replaces all soups. Each is a bit for every orbit, which says if that starts in state 1. */
  load(soups: readonly Uint32Array[]): void;
  step(generations: number): void;
  /** Whether a soup has room for more steps. If it is `lost` it has had too little, and is wrong. */
  roomOf(soup: number): 'enough' | 'none' | 'lost';
  population(soup: number): number;
  /** Each is its coordinates and then its state, sorted by the first number, the second, and so on. */
  cells(soup: number): number[][];
  /** Says that a soup will not be asked about again. */
  drop(soup: number): void;
  /** Whether it is quicker than stepping soups one by one, if they have so many cells in all. */
  paysFor(population: number): boolean;
}
