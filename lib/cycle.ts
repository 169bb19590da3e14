/** Watches a run for a repeat, keeping one of its states at a time (Brent's method). */
export class CycleDetector<State> {
  /** The state that later ones are compared with, and the generations since. */
  kept: State | undefined;
  sinceKept = 0n;
  private looks = 0;

  /** `keep` gives a copy that later steps will not change. */
  constructor(
    private readonly same: (a: State, b: State) => boolean,
    private readonly keep: (state: State) => State = (state) => state,
  ) {}

  /** How many of the generations `left` make whole cycles, given the state after `elapsed` more. */
  skippable(state: State, elapsed: bigint, left: bigint): bigint {
    const period = (this.sinceKept += elapsed);
    const recurs = period > 0n && this.kept !== undefined && this.same(state, this.kept);
    if (recurs || Number.isInteger(Math.log2(++this.looks))) {
      [this.kept, this.sinceKept] = [this.keep(state), 0n];
    }
    return recurs ? left - (left % period) : 0n;
  }
}
