export type Offset = readonly number[];

/**
 * Which cells are neighbours. The three balls never hold the centre, and stay implicit because in
 * many dimensions they are too large to list. A list holds distinct offsets, in stencil order.
 */
export type Neighbourhood =
  | { readonly kind: 'moore' | 'vonNeumann' | 'circular'; readonly radius: number }
  | { readonly kind: 'offsets'; readonly offsets: readonly Offset[] };

/** From `from` live neighbours up to the next band's, a cell moves to state `next`. */
export interface Band {
  readonly from: number;
  readonly next: number;
}

/** `bands[state]` starts at 0 and ascends, and adjacent bands differ in `next`. */
export interface CountTable {
  readonly kind: 'count';
  readonly bands: readonly (readonly Band[])[];
}

/** How a cell finds its next state. A live neighbour is one in state 1. */
export type Transition =
  | CountTable
  /**
   * For states 0 and 1, `lives[2 * arrangement + state]` says whether the cell is next in state 1,
   * where bit i of `arrangement` is the stencil's i-th neighbour. Otherwise it ages as in
   * Generations: 0 stays 0, and any other state moves up by one, modulo the number of states.
   */
  | { readonly kind: 'arrangement'; readonly lives: Uint8Array }
  | { readonly kind: 'cell'; readonly next: (state: number, neighbours: number[]) => number };

/** A rule bound to a number of dimensions, free of notation: all that an engine knows of it. */
export interface Law {
  /** Equal for laws that compile to the same kernels. */
  readonly key: string;
  readonly dimensions: number;
  readonly states: number;
  readonly neighbourhood: Neighbourhood;
  readonly transition: Transition;
}

/** Bits that one cell's state takes. */
export const planesOf = ({ states }: { readonly states: number }): number =>
  32 - Math.clz32(states - 1);

export function nextInBands(bands: readonly Band[], count: number): number {
  let band = bands.length - 1;
  while (bands[band].from > count) band--;
  return bands[band].next;
}

/** Whether a dead cell with no live neighbours may come to life. */
export function fillsEmptySpace({ transition }: Law): boolean {
  switch (transition.kind) {
    case 'count':
      return transition.bands[0][0].next !== 0;
    case 'arrangement':
      return transition.lives[0] !== 0;
    case 'cell':
      return true;
  }
}
