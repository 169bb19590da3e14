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

/**
 * A rule table as a decision diagram. Each level reads one cell, and goes from its node to node
 * `levels[level][node * states + state]` of the next. The first level has only node 0, and the last
 * gives the next state.
 */
export interface Diagram {
  readonly kind: 'table';
  /** What each level reads: 0 for the cell itself, or i + 1 for the stencil's i-th neighbour. */
  readonly order: readonly number[];
  readonly levels: readonly Int32Array[];
}

/** Bands of a total to which each neighbour adds its own weight times that of its state. */
export interface Weighted {
  readonly kind: 'weighted';
  readonly weights: readonly number[];
  readonly stateWeights: readonly number[];
  /** As in a `CountTable`, but the first band also takes the totals below 0. */
  readonly bands: CountTable['bands'];
}

/** How a cell finds its next state. A live neighbour is one in state 1, unless the kind says else. */
export type Transition =
  | CountTable
  | Diagram
  | Weighted
  /** History and Super: odd states are alive and follow a rule of two states. See marks.ts. */
  | { readonly kind: 'marked'; readonly base: Transition }
  /** A rule of two states that fills empty space, on the cells that differ from it. See background.ts. */
  | { readonly kind: 'inverted' | 'strobing'; readonly base: Transition }
  /**
   * For states 0 and 1, `lives[2 * arrangement + state]` says whether the cell is next in state 1,
   * where bit i of `arrangement` is the stencil's i-th neighbour. Otherwise it is `aged`.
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

/** What becomes of a cell that is neither born nor survives, as in Generations. */
export const aged = (state: number, states: number): number => state && (state + 1) % states;

export function nextInBands(bands: readonly Band[], count: number): number {
  let band = bands.length - 1;
  while (band > 0 && bands[band].from > count) band--;
  return bands[band].next;
}

/** The law of two states that another is built on. */
export const baseOf = (law: Law, base: Transition): Law => ({
  ...law,
  key: `base of ${law.key}`,
  states: 2,
  transition: base,
});

/** Whether it is all one to a rule which of a cell's neighbours is which. */
export const ignoresOrder = (transition: Transition): boolean =>
  transition.kind === 'count' || ('base' in transition && ignoresOrder(transition.base));

export const nextInDiagram = (
  { order, levels }: Diagram,
  states: number,
  stateAt: (place: number) => number,
): number => levels.reduce((node, entries, i) => entries[node * states + stateAt(order[i])], 0);

/** Whether a dead cell with no live neighbours may come to life. */
export function fillsEmptySpace({ transition }: Pick<Law, 'transition'>): boolean {
  switch (transition.kind) {
    case 'count':
      return transition.bands[0][0].next !== 0;
    case 'arrangement':
      return transition.lives[0] !== 0;
    case 'table':
      // The first node of each level is the one that dead cells lead to.
      return transition.levels.at(-1)![0] !== 0;
    case 'weighted': {
      const { weights, stateWeights, bands } = transition;
      return nextInBands(bands[0], stateWeights[0] * weights.reduce((a, b) => a + b)) !== 0;
    }
    case 'marked':
      return fillsEmptySpace({ transition: transition.base });
    case 'inverted':
    case 'strobing':
      return false;
    case 'cell':
      return true;
  }
}
