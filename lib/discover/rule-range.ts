import { checkInteger, LifeError, show } from '../errors';
import type { RuleCode } from '../rule/rule';
import { neighbourhoodFrom, sizeOf, type StencilOptions } from '../stencil';

type CountBounds = readonly [least: number, most: number];

/** The rules with one unbroken run of counts for birth and one for survival, as Bays' rules have. */
export interface RuleRange extends StencilOptions {
  /** The counts that the run for birth lies within. @default 1 to half the neighbours */
  readonly birth?: CountBounds;
  /** The same for survival. @default 0 to half the neighbours */
  readonly survival?: CountBounds;
  /** The most counts in a run. @default no limit */
  readonly width?: number;
  /** @default 2 */
  readonly states?: number;
}

export const RANGE_KEYS = [
  'birth',
  'survival',
  'width',
  'states',
  'radius',
  'neighbourhood',
] as const;

export interface RuleList<T> extends Iterable<T> {
  readonly length: number;
}

/** The rules of a range, made one at a time. Those with the fewest counts come first. */
export function rulesIn(range: RuleRange, dimensions: number): RuleList<RuleCode> {
  const { states, radius, neighbourhood } = range;
  const neighbours = sizeOf(neighbourhoodFrom(range, dimensions), dimensions);
  const half = Math.ceil(neighbours / 2);
  const birth = checked('birth', range.birth ?? [1, half], 1, neighbours);
  const survival = checked('survival', range.survival ?? [0, half], 0, neighbours);
  const width = range.width === undefined ? Infinity : checkInteger('width', range.width, 1);
  const widest = ([least, most]: CountBounds) => Math.min(width, most - least + 1);
  const runCount = (counts: CountBounds) =>
    widest(counts) * (counts[1] - counts[0] + 1 - (widest(counts) - 1) / 2);
  return {
    length: runCount(birth) * runCount(survival),
    *[Symbol.iterator]() {
      for (let total = 2; total <= widest(birth) + widest(survival); total++) {
        const most = Math.min(total - 1, widest(birth));
        for (let born = Math.max(1, total - widest(survival)); born <= most; born++) {
          for (const births of runsIn(birth, born)) {
            for (const survivals of runsIn(survival, total - born)) {
              yield { birth: births, survival: survivals, states, radius, neighbourhood };
            }
          }
        }
      }
    },
  };
}

function* runsIn([least, most]: CountBounds, length: number): Generator<number[]> {
  for (let first = least; first + length - 1 <= most; first++) {
    yield Array.from({ length }, (_, i) => first + i);
  }
}

function checked(name: string, counts: CountBounds, min: number, max: number): CountBounds {
  if (!Array.isArray(counts) || counts.length !== 2) {
    throw new LifeError(
      `${name} must be the least and the most count, such as [4, 7], but got ${show(counts)}`,
    );
  }
  const least = checkInteger(`The least count for ${name}`, counts[0], min, max);
  return [least, checkInteger(`The most count for ${name}`, counts[1], least, max)];
}
