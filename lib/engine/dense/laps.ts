/** Watches a series of states for a repeat, keeping one of them at a time (Brent's method). */
export class Laps {
  private sinceKept = 0;
  private patience = 0;

  /** `kept` is room for one state. */
  constructor(private readonly kept: Int32Array) {}

  /** How many states ago this one was seen, or Infinity if it is not known to have been. */
  periodAt(state: Int32Array): number {
    this.sinceKept++;
    if (this.patience > 0 && state.every((word, i) => word === this.kept[i])) return this.sinceKept;
    if (this.sinceKept > this.patience) {
      this.kept.set(state);
      [this.sinceKept, this.patience] = [0, 2 * this.patience + 1];
    }
    return Infinity;
  }
}
