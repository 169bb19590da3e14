// History and Super run a rule of two states on the odd states, and keep marks in the rest of each
// state: where a cell has been, which cells were flagged, and which flag a newborn cell inherits.
import { LifeError } from '../errors';
import type { Definition, Unmarked } from './definition';

export const MARKED_STATES = { History: 7, Super: 26 };

/** It never changes, and kills the live cells next to it. */
export const WALL = 6;

/** The first clause that fits a cell gives its next state. With none, the cell stays as it is. */
interface Clause {
  readonly from: readonly number[];
  readonly to: number;
  /** What the rule of two states must say of the cell's next generation. */
  readonly lives?: boolean;
  /** Some neighbour must be in one of these states, and none in one of those. */
  readonly near?: readonly number[];
  readonly notNear?: readonly number[];
}

const every = (first: number, step: number): number[] =>
  [...Array(MARKED_STATES.Super).keys()].filter((n) => n >= first && (n - first) % step === 0);

function superClauses(): Clause[] {
  const [live, flagged, trailless] = [every(1, 2), every(9, 2), every(13, 2)];
  const unmarked = [0, 2, ...every(10, 2)];
  const dying = (when: Partial<Clause>, seven: number): Clause[] =>
    [2, 4, 4, seven, 10, 12].map((to, i) => ({ from: [2 * i + 1], to, ...when }));
  /** A cell is born into the state of its live neighbours if all have it, or else have `ignored`. */
  const inheriting = (state: number): Clause => {
    const ignored = state < 13 ? 7 : 3;
    const notNear = live.filter((other) => other !== state && other !== ignored);
    return { from: unmarked, to: state, lives: true, near: [state], notNear };
  };
  const stayingDead = (from: number, to: number, near?: number[]): Clause => ({
    from: [from],
    to,
    lives: false,
    near,
  });
  return [
    ...dying({ near: [WALL] }, 0),
    { from: [8, ...every(13, 1)], to: 0, near: [WALL] },
    ...dying({ lives: false }, 8),
    { from: trailless, to: 0, lives: false },
    { from: [4], to: 3, lives: true },
    { from: [8], to: 7, lives: true },
    ...flagged.map(inheriting),
    { from: unmarked, to: 13, lives: true, near: [7, ...trailless], notNear: [1, 3, 5, 9, 11] },
    { from: unmarked, to: 1, lives: true },
    stayingDead(14, 0),
    stayingDead(16, 14, [...live, 14]),
    stayingDead(18, 22, [22]),
    stayingDead(20, 18, [18]),
    stayingDead(22, 20, [20]),
    stayingDead(24, 18, [...live, 14, 18]),
  ];
}

/** History is Super without its higher states. */
export const clausesOf = (states: number): Clause[] =>
  superClauses()
    .map((clause) => ({ ...clause, from: clause.from.filter((state) => state < states) }))
    .filter(({ from, to }) => from.length > 0 && to < states);

/** The colours that Golly and LifeViewer have made customary, from state 1 on. */
const HISTORY_COLOURS = '00ff00 000080 d8ffd8 ff0000 ffff00 606060';
const SUPER_COLOURS =
  '00ff00 0000a0 ffd8ff ff0000 ffff00 606060 ff69b4 800080 00bfff 004080 40e0d0 008040 ffffff ' +
  'ff6347 fa8072 db7093 ffa500 f5deb3 00ffff c0c0c0 c0ff80 ffb6c1 00ff7f 010101 ff007f';
const HISTORY_NAMES = 'dead,alive,history,marked alive,marked dead,start,wall';

export const coloursFrom = (hex: string): Definition['colours'] => [
  undefined,
  ...hex.split(' ').map((colour) => {
    const value = parseInt(colour, 16);
    return [value >> 16, (value >> 8) & 255, value & 255] as const;
  }),
];

/** A rule of two states with History or Super after it. */
export function withMarks(base: Definition, suffix: string): Definition {
  if (base.states > 2) {
    throw new LifeError(`${suffix} goes after a rule of two states, such as B3/S23`);
  }
  const isSuper = /^s/i.test(suffix);
  return {
    ...base,
    states: isSuper ? MARKED_STATES.Super : MARKED_STATES.History,
    transition: { kind: 'marked', base: unmarked(base).transition },
    colours: coloursFrom(isSuper ? SUPER_COLOURS : HISTORY_COLOURS),
    stateNames: HISTORY_NAMES.split(','),
  };
}

/** A History or Super rule, with another rule for its live cells. */
export const withBase = (rule: Definition, base: Definition): Definition => ({
  ...rule,
  ...base,
  states: rule.states,
  transition: { kind: 'marked', base: unmarked(base).transition },
});

/** The rule that the live cells of a History or Super rule follow; any other rule as it is. */
export function unmarked(rule: Definition): Definition<Unmarked> {
  const { neighbourhood, transition, dimensions } = rule;
  if (transition.kind !== 'marked') return { ...rule, transition };
  return { states: 2, neighbourhood, transition: transition.base, dimensions };
}
