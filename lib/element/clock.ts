/** The clocks that are running, in all of the page. */
const running = new Set<Clock>();

/** After a stall or a hidden tab, no more than so many milliseconds are made up for. */
const LONGEST_GAP = 1000;

/** Calls `advance` with the generations that are due, on the browser's frames. */
export class Clock {
  /** Generations a second. */
  speed = 0;
  #request = 0;

  constructor(private readonly advance: (generations: number) => void) {}

  start(): void {
    if (running.has(this)) return;
    running.add(this);
    let [last, due, restsUntil] = [performance.now(), 0, 0];
    const tick = () => {
      this.#request = requestAnimationFrame(tick);
      const now = performance.now();
      due += (Math.min(now - last, LONGEST_GAP) * this.speed) / 1000;
      last = now;
      if (due < 1 || now < restsUntil) return;
      this.advance(Math.floor(due));
      due %= 1;
      // However many views there are, they leave half of the time to the page.
      restsUntil = now + 2 * running.size * (performance.now() - now);
    };
    this.#request = requestAnimationFrame(tick);
  }

  stop(): void {
    running.delete(this);
    cancelAnimationFrame(this.#request);
  }
}
