export interface Sample {
  readonly generation: number;
  readonly population: number;
}

/** How a population looked over the second half of a run. It is what was seen, and proves nothing. */
export type Growth = 'level' | 'linear' | 'superlinear' | 'irregular';

/** The run is cut into this many stretches, and the last five are compared. */
const STRETCHES = 8;
/** How far, as a factor, two rates may differ and still count as one. */
const TOLERANCE = 1.3;

/** Undefined if there are too few samples to say. They are evenly spaced. */
export function growthOf(samples: readonly Sample[]): Growth | undefined {
  const length = Math.floor(samples.length / STRETCHES);
  if (length === 0) return undefined;
  const means = [5, 4, 3, 2, 1].map((back) => {
    const stretch = samples.slice(samples.length - back * length).slice(0, length);
    return stretch.reduce((sum, { population }) => sum + population, 0) / length;
  });
  const gains = means.slice(1).map((mean, i) => mean - means[i]);
  if (gains.some((gain) => gain <= 0)) {
    return Math.max(...means) <= TOLERANCE * Math.min(...means) ? 'level' : 'irregular';
  }
  const speedUp = (gains[2] + gains[3]) / (gains[0] + gains[1]);
  if (speedUp > TOLERANCE) return 'superlinear';
  return speedUp * TOLERANCE >= 1 ? 'linear' : 'irregular';
}
