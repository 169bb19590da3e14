/** The longest repeat that is looked for, in samples. */
const LAGS = 32;

/** Watches a series of populations for a repeat: the cheap sign that a soup may have settled. */
export class PopulationWatch {
  private readonly series: number[] = [];
  /** `runs[lag - 1]` samples in a row have equalled the one `lag` before them. */
  private readonly runs: number[] = [];
  /** A failed examination is costly, so the next one waits until the quiet has lasted twice as long. */
  private quietNeeded = 1;

  /** Takes the next sample. Gives for how many the series has repeated, or 0 if that is no news. */
  add(population: number): number {
    const { series, runs } = this;
    let longest = 0;
    for (let lag = runs.length; lag > 0; lag--) {
      const run = series[series.length - lag] === population ? runs[lag - 1] + 1 : 0;
      runs[lag - 1] = run;
      // A shorter run is too often chance.
      if (run >= lag + 2 && run > longest) longest = run;
    }
    series.push(population);
    if (runs.length < LAGS) runs.push(0);
    if (longest > 0 && longest < this.quietNeeded) return 0;
    this.quietNeeded = 2 * longest;
    return longest;
  }
}
