import type { Offset } from '../rule/law';
import { type Circuit, Gates, type Wire } from './gates';

/**
 * A stage reads `input` and writes partial counts to `output`, which is the next stage's input.
 * The rule also reads the board's `cells`, and writes the `next` generation.
 */
export type BufferName = 'input' | 'output' | 'cells' | 'next';

/** A plane of the cell that lies `at` from the first cell of the tile. */
export interface Location {
  readonly buffer: BufferName;
  readonly at: Offset;
  readonly plane: number;
}

export interface Access extends Location {
  /** In a pass with rounds, which of each round's places to add to this one. */
  readonly column?: number;
}

/** A circuit, where each of its inputs is read, and where each of its outputs is written. */
export interface Pass {
  readonly circuit: Circuit;
  readonly reads: readonly Access[];
  readonly writes: readonly Access[];
  /** If present, the circuit runs once for each round, in order: a loop where code would be too long. */
  readonly rounds?: readonly (readonly Location[])[];
}

/**
 * One sweep over the board. A generation is a chain of stages, from the last axis to the first:
 * each reads the partial counts that the one before it wrote, and the last applies the rule.
 */
export interface Stage {
  /** The axes along which it reads neighbours, in ascending order. */
  readonly axes: readonly number[];
  /** How many planes it writes to `output`. */
  readonly planes: number;
  /** Whether its passes can update several cells at once, and so share gates between them. */
  readonly takesTiles: boolean;
  passes(tile: readonly number[]): Pass[];
  /** A shortcut for an engine that walks the axis, and still has the last position's `output`. */
  readonly onward?: readonly Pass[];
}

export class PassBuilder {
  readonly gates = new Gates();
  readonly #reads: Access[] = [];
  readonly #writes: Access[] = [];
  readonly #outputs: Wire[] = [];

  /** Reads `planes` planes, from `first` up. */
  read(first: Access, planes: number): Wire[] {
    return Array.from({ length: planes }, (_, i) => {
      this.#reads.push({ ...first, plane: first.plane + i });
      return this.gates.input();
    });
  }

  write(first: Access, wires: readonly Wire[]): void {
    wires.forEach((wire, i) => {
      this.#writes.push({ ...first, plane: first.plane + i });
      this.#outputs.push(wire);
    });
  }

  finish(rounds?: Pass['rounds']): Pass {
    const circuit = this.gates.circuit(this.#outputs);
    return { circuit, reads: this.#reads, writes: this.#writes, rounds };
  }
}
