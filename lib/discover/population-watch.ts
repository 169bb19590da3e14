/** The longest repeat that is looked for, in samples. */
const LAGS = 32;

/** Watches a series of populations for a repeat: the cheap sign that a soup may have settled. */
export class PopulationWatch {
  private readonly recent = new Int32Array(LAGS);
  /** `runs[lag - 1]` samples in a row have equalled the one `lag` before them. */
  private readonly runs = new Int32Array(LAGS);
  private samples = 0;

  restart(): void {
    this.samples = 0;
    this.runs.fill(0);
  }

  /** Takes the next sample, and returns for how many samples the series has been repeating. */
  add(population: number): number {
    const { recent, runs, samples } = this;
    let longest = 0;
    for (let lag = Math.min(LAGS, samples); lag > 0; lag--) {
      const run = recent[(samples - lag) % LAGS] === population ? runs[lag - 1] + 1 : 0;
      runs[lag - 1] = run;
      // A shorter run is too often chance.
      if (run >= lag + 2 && run > longest) longest = run;
    }
    recent[this.samples++ % LAGS] = population;
    return longest;
  }
}
