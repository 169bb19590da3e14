// HROT's `NW`: a weight for each cell of the box in reading order, the centre too, in one or two hex
// digits of which the top bit is the sign. After a comma, a digit for each state may weigh that too.
import { checkInteger, LifeError, show } from '../errors';
import { offsetsOf, radiusOf } from '../stencil';
import { writeCounts } from './counts';
import { bandsOf, type Definition, type Totalistic, totalisticOf } from './definition';
import { aged, type Weighted } from './law';

const MAX_RADIUS = 20;

export function readWeighted(text: string, radius: number, states: number, counts: Totalistic) {
  const side = 2 * checkInteger('the radius of weights', radius, 1, MAX_RADIUS) + 1;
  const [, hex = '', byState] = /^W([\dA-F]+)(?:,([\dA-F]+))?H?$/.exec(text) ?? [];
  const digits = hex.length / side ** 2;
  if ((digits !== 1 && digits !== 2) || (byState ?? { length: states }).length !== states) {
    throw new LifeError(
      `${show(`N${text}`)} needs ${side ** 2} weights of one or two hex digits, and after any comma ${states} digits`,
    );
  }
  const sign = 16 ** digits / 2;
  const cells = hex
    .match(digits > 1 ? /../g : /./g)!
    .map((word) => parseInt(word, 16))
    .map((value, i) => ({
      offset: [(i % side) - radius, Math.floor(i / side) - radius],
      weight: value < sign ? value : sign - value,
    }))
    .filter(({ weight }) => weight !== 0);
  if (cells.length === 0) throw new LifeError(`${show(`N${text}`)} gives no cell a weight`);
  const stateWeights = Array.from({ length: states }, (_, state) =>
    byState ? parseInt(byState[state], 16) : Number(state === 1),
  );
  const weights = cells.map(({ weight }) => weight);
  const isPlain = weights.every((weight) => weight === 1) && weighsLiveAlone(stateWeights);
  // No total below 0 gives birth or survival.
  const bands = bandsOf(counts, states).map((row, state) => {
    const next = aged(state, states);
    return row[0].next === next ? row : [{ from: -1, next }, ...row];
  });
  return {
    states,
    neighbourhood: { kind: 'offsets', offsets: cells.map(({ offset }) => offset) },
    transition: isPlain ? counts : { kind: 'weighted', weights, stateWeights, bands },
  } satisfies Definition;
}

const weighsLiveAlone = (stateWeights: readonly number[]): boolean =>
  stateWeights.every((weight, state) => weight === Number(state === 1));

export function writeWeighted({ states, neighbourhood, transition }: Definition<Weighted>): string {
  const { weights, stateWeights, bands } = transition;
  const radius = radiusOf(neighbourhood);
  const side = 2 * radius + 1;
  const digits = weights.some((weight) => Math.abs(weight) > 7) ? 2 : 1;
  const box = Array<number>(side ** 2).fill(0);
  offsetsOf(neighbourhood, 2).forEach(([x, y], i) => {
    box[x + radius + side * (y + radius)] =
      weights[i] > 0 ? weights[i] : 16 ** digits / 2 - weights[i];
  });
  const hex = (values: readonly number[], width: number) =>
    values.map((value) => value.toString(16).padStart(width, '0')).join('');
  const { birth, survival } = totalisticOf(bands, Infinity)!;
  const byState = weighsLiveAlone(stateWeights) ? '' : `,${hex(stateWeights, 1)}`;
  return `R${radius},C${states},S${writeCounts(survival, '-')},B${writeCounts(birth, '-')},NW${hex(box, digits)}${byState}`;
}
