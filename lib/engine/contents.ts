import { type Planes, populationOf } from '../cells/planes';

/** Cells in an engine's own layout. */
export interface Packed {
  unpack(): Planes;
  population(): number;
}

/**
 * A board's cells. They stay as an engine left them until someone reads them, so that a chain of
 * steps never converts between layouts.
 */
export class Contents {
  #form: Planes | Packed;
  #population: number | undefined;

  constructor(form: Planes | Packed) {
    this.#form = form;
  }

  get packed(): Packed | undefined {
    return 'unpack' in this.#form ? this.#form : undefined;
  }

  get planes(): Planes {
    if ('unpack' in this.#form) this.#form = this.#form.unpack();
    return this.#form;
  }

  get population(): number {
    return (this.#population ??= this.packed?.population() ?? populationOf(this.planes));
  }
}
