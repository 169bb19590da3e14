/** The longest repeat that is looked for, in samples. */
const LAGS = 32;

/** Watches a series of populations for a repeat: the cheap sign that a soup may have settled. */
export class PopulationWatch {
  private readonly series: number[] = [];
  /** For each lag: so many samples in a row have equalled the one that far back, up to this one. */
  private readonly runs = Array<number>(LAGS + 1).fill(0);
  private readonly ends = Array<number>(LAGS + 1).fill(0);
  /** A failed examination is costly, so the next one waits until the quiet has lasted twice as long. */
  private quietNeeded = 1;

  /** Takes the next sample. Gives for how many the series has repeated, or 0 if that is no news. */
  add(population: number): number {
    const { series, runs, ends } = this;
    const now = series.push(population) - 1;
    let longest = 0;
    for (let at = Math.max(0, now - LAGS); (at = series.indexOf(population, at)) < now; at++) {
      const lag = now - at;
      runs[lag] = ends[lag] === now - 1 ? runs[lag] + 1 : 1;
      ends[lag] = now;
      // A shorter run is too often chance.
      if (runs[lag] >= lag + 2 && runs[lag] > longest) longest = runs[lag];
    }
    if (longest > 0 && longest < this.quietNeeded) return 0;
    this.quietNeeded = 2 * longest;
    return longest;
  }
}
