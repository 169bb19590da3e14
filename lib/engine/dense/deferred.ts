import type { Planes } from '../../cells/planes';
import type { Contents, Packed } from '../contents';
import type { Lanes } from '../lanes';

/** A board as some generations after another. */
export interface Descent {
  readonly from: Contents;
  readonly generations: number;
}

/**
 * Cells that were left in the engine's memory. Copying them out costs about a generation, and in a
 * loop of single steps most boards are never read. One that is read after the memory has moved on
 * is worked out again from its descent.
 */
export class Deferred implements Packed {
  #form: Descent | Lanes;

  constructor(
    descent: Descent,
    private readonly fetch: (descent: Descent) => Lanes,
  ) {
    this.#form = descent;
  }

  /** Undefined once the cells have been fetched. */
  get descent(): Descent | undefined {
    return 'from' in this.#form ? this.#form : undefined;
  }

  get lanes(): Lanes {
    if ('from' in this.#form) this.#form = this.fetch(this.#form);
    return this.#form;
  }

  unpack(): Planes {
    return this.lanes.unpack();
  }

  population(): number {
    return this.lanes.population();
  }
}
