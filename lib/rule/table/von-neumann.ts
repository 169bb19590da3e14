// John von Neumann's automaton of 29 states. Renato Nobili's adds signals that cross, and Tim
// Hutton's lets a single wire build and retract. States are numbered as in Golly's files:
//
//    0       ground
//    1-8     sensitised: a cell being built, which reads a bit in each generation
//    9-24    arrows east, north, west and south: ordinary, then excited; special, then excited
//    25-28   confluent: + 1 if it is excited next, + 2 if it is now
//    29-31   confluent, with a signal that crosses along x, along y, or along both
import type { Fold } from '../diagram';

const [ARROW, EXCITED, SPECIAL, CONFLUENT, CROSSING] = [9, 4, 8, 25, 28];
const [ALONG_X, ALONG_Y] = [1, 2];

export const VON_NEUMANN_COLOURS = [
  'ff9933 '.repeat(8),
  ...['6a6aff ', '30c830 ', 'ff4040 ', 'c050ff '].map((colour) => colour.repeat(4)),
  '00ff80 ff8040 ffff80 21d7d7 1bb0b0 189c9c 158989',
].join('');

const isArrow = (state: number) => state >= ARROW && state < CONFLUENT;
const has = (state: number, trait: number) => isArrow(state) && ((state - ARROW) & trait) > 0;
const headingOf = (state: number) => (state - ARROW) & 3;

/** What a cell's neighbours do to it. The first four are sets of axes. */
const NOTHING = {
  own: 0,
  /** Excited ordinary and special arrows that point at it. */
  ordinary: 0,
  special: 0,
  /** Arrows that point at it, and arrows that do not. The low bits count those along x. */
  inputs: 0,
  outputs: 0,
  /** An ordinary arrow points at it that is not excited. */
  isHeldBack: false,
  /** A confluent cell sends it a signal. */
  isFed: false,
  /** For an arrow, the state of the cell that it points at. */
  ahead: 0,
  /** The excited arrow that points at it, the first of several in the order of the states. */
  builder: 0,
};

type Seen = typeof NOTHING;

/** `side` is the heading from the cell to this neighbour. Only Hutton counts special inputs. */
function withNeighbour(seen: Seen, state: number, side: number, countsSpecial: boolean): Seen {
  const [next, axis] = [{ ...seen }, side % 2 ? ALONG_Y : ALONG_X];
  const isAhead = isArrow(seen.own) && headingOf(seen.own) === side;
  if (isAhead) next.ahead = state;
  if (!isArrow(state)) {
    const sends = state > CROSSING ? ((state - CROSSING) & axis) > 0 : state >= CONFLUENT + 2;
    next.isFed ||= sends && !isAhead;
  } else if (headingOf(state) !== (side ^ 2)) next.outputs += axis ** 2;
  else {
    if (countsSpecial || !has(state, SPECIAL)) next.inputs += axis ** 2;
    if (!has(state, EXCITED)) next.isHeldBack ||= !has(state, SPECIAL);
    // Arrows of one kind that meet head on pass nothing.
    else if (!isAhead || has(state, SPECIAL) !== has(seen.own, SPECIAL))
      next[has(state, SPECIAL) ? 'special' : 'ordinary'] |= axis;
    if (has(state, EXCITED) && (!seen.builder || headingOf(state) < headingOf(seen.builder)))
      next.builder = state;
  }
  // Forgetting what a cell cannot use keeps the cases few.
  if (seen.own < CONFLUENT) next.inputs = next.outputs = 0;
  if (seen.own >= ARROW) next.builder = 0;
  return next;
}

/** What a sensitised cell becomes after a 0 and after a 1. */
const BUILDING = [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, 25, 9, 10];

const delayed = (own: number, isOn: boolean) =>
  CONFLUENT + Number(isOn) + (own <= CROSSING && (own - CONFLUENT) & 1 ? 2 : 0);

function nextOfVonNeumann(seen: Seen, crosses: boolean): number {
  const { own, ordinary, special, inputs, outputs } = seen;
  if (own < ARROW) return BUILDING[2 * own + Number(ordinary + special > 0)];
  if (isArrow(own)) {
    const [friend, foe] = has(own, SPECIAL) ? [special, ordinary] : [ordinary, special];
    return foe ? 0 : ARROW + ((own - ARROW) & ~EXCITED) + (friend || seen.isFed ? EXCITED : 0);
  }
  if (special) return 0;
  // One input and one output along each axis.
  if (crosses && inputs === 5 && outputs === 5) return ordinary ? CROSSING + ordinary : CONFLUENT;
  const isOn = ordinary > 0 && !seen.isHeldBack;
  // With no way out, Nobili's confluent cell keeps its signal.
  return crosses && !isOn && !outputs && own <= CROSSING ? own : delayed(own, isOn);
}

/** An ordinary wire builds relative to its own heading. While it does, its tip is a special arrow for a 0. */
function nextOfHutton(seen: Seen): number {
  const { own, ordinary, special, ahead, builder } = seen;
  if (own === 0) return ordinary ? 1 : special ? ARROW + headingOf(builder) : 0;
  if (own < ARROW) {
    const built = BUILDING[2 * own + Number(ordinary > 0)];
    if (!isArrow(built)) return built;
    // With no builder, or with two, these sums leave the arrows. Golly's do too.
    if (built === ARROW + SPECIAL) return builder - EXCITED + SPECIAL;
    return built - headingOf(built) + ((builder - ARROW + headingOf(built)) % 4);
  }
  if (!isArrow(own)) {
    if (special) return 0;
    const count = (arrows: number) => (arrows & 3) + (arrows >> 2);
    const isCrossing = count(seen.inputs) === 2 && count(seen.outputs) === 2;
    if (own > CROSSING || (own === CONFLUENT && isCrossing))
      return ordinary ? CROSSING + ordinary : CONFLUENT;
    return delayed(own, ordinary > 0 && !seen.isHeldBack);
  }

  const [isExcited, quiet] = [has(own, EXCITED), ARROW + headingOf(own)];
  const staysSensitised = (ahead === 0 && isExcited) || (ahead > 0 && ahead < 4);
  if (!has(own, SPECIAL)) {
    if (special) return 0;
    const makesConfluent = ahead === 7 && isExcited;
    if (ordinary || seen.isFed) {
      const makesOrdinary = ahead === 8 || ahead === (isExcited ? 4 : 5);
      if (makesOrdinary || (has(ahead, SPECIAL) && !has(ahead, EXCITED))) return 0;
      return makesConfluent ? 1 : quiet + EXCITED;
    }
    return makesConfluent ? 0 : quiet + (isExcited && staysSensitised ? SPECIAL + EXCITED : 0);
  }
  if (isExcited && ahead > 0 && ahead < ARROW && (ordinary || seen.isHeldBack)) {
    if (staysSensitised || ahead === 4) return ordinary ? quiet + EXCITED : own;
    return ordinary ? 0 : quiet;
  }
  if (isExcited && ahead === 0) return special ? own : quiet + SPECIAL;
  return ordinary ? 0 : quiet + SPECIAL + (special || seen.isFed ? EXCITED : 0);
}

/** Reads a cell, and then its neighbours to the east, north, west and south. */
export const vonNeumannFold = (name: 'JvN29' | 'Nobili32' | 'Hutton32'): Fold<Seen> => ({
  start: NOTHING,
  after: (seen, state, level) =>
    level === 0
      ? { ...seen, own: state }
      : withNeighbour(seen, state, level - 1, name === 'Hutton32'),
  key: (seen) => Object.values(seen).reduce<number>((key, part) => 32 * key + Number(part), 0),
  result: (seen) =>
    name === 'Hutton32' ? nextOfHutton(seen) : nextOfVonNeumann(seen, name === 'Nobili32'),
});
