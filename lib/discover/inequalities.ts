import type { Box } from '../cells/box';

/** The sum of each weight times its unknown is at most the bound. */
interface Inequality {
  readonly weights: readonly number[];
  readonly bound: number;
}

/**
 * The range of the first of some unknowns, none negative, if the sum for each axis is to lie in the
 * box; undefined if it cannot. The other unknowns go one by one, by Fourier and Motzkin's method.
 */
export function rangeOfFirst(
  sums: readonly (readonly number[])[],
  { min, max }: Box,
): readonly [number, number] | undefined {
  let system: Inequality[] = [];
  for (const [axis, weights] of sums.entries()) {
    if (min[axis] > 0 && weights.every((weight) => weight <= 0)) return undefined;
    if (max[axis] < 0 && weights.every((weight) => weight >= 0)) return undefined;
    system.push({ weights, bound: max[axis] });
    system.push({ weights: weights.map((weight) => -weight), bound: -min[axis] });
  }
  for (let last = sums[0].length - 1; last > 0; last--) system = without(last, system);
  let [least, most] = [0, Infinity];
  for (const { weights, bound } of system) {
    if (weights[0] > 0) most = Math.min(most, bound / weights[0]);
    else if (weights[0] < 0) least = Math.max(least, bound / weights[0]);
    else if (bound < 0) return undefined;
  }
  return least <= most ? [least, most] : undefined;
}

/** An unknown has a value if none of its upper limits is below 0, or below one of its lower limits. */
function without(unknown: number, system: readonly Inequality[]): Inequality[] {
  const lowers = system.filter(({ weights }) => weights[unknown] < 0);
  return system.flatMap((upper) => {
    const up = upper.weights[unknown];
    if (up <= 0) return up === 0 ? [upper] : [];
    const pairs = lowers.map((lower) => {
      const down = -lower.weights[unknown];
      return {
        weights: upper.weights.map((weight, i) => weight * down + lower.weights[i] * up),
        bound: upper.bound * down + lower.bound * up,
      };
    });
    return [upper, ...pairs];
  });
}
