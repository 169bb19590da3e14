import { type Assembler, type Memory, type Operand, VECTOR } from './assembler';

/** Where a value lies in memory. Working out the address may print an instruction. */
export type Home = () => Memory;

const NOWHERE = -1;

/**
 * Keeps the values of straight-line code in vector registers. When none is free, the value whose
 * next use is farthest goes to memory (Belady's rule).
 */
export class Registers {
  /** The most values that have been spilt at once. */
  spills = 0;
  private readonly held: Int32Array;
  private readonly registerOf: Int8Array;
  private readonly freeSlots: number[] = [];
  /** The instruction at hand may yet read these. */
  private readonly endingSlots: number[] = [];
  private readonly slotOf: number[] = [];

  /** `uses` lists, for each value, the steps that read it, the last first. It is used up. */
  constructor(
    private readonly code: Assembler,
    private readonly uses: number[][],
    private readonly homes: (Home | undefined)[],
    private readonly slotAt: (slot: number) => Memory,
  ) {
    this.held = new Int32Array(code.vectorBytes === 64 ? 32 : 16).fill(NOWHERE);
    this.registerOf = new Int8Array(uses.length).fill(NOWHERE);
  }

  isHeld = (value: number): boolean => this.registerOf[value] !== NOWHERE;
  /** Whether the step at hand is the last to read it. */
  isEnding = (value: number): boolean => this.uses[value].length === 1;

  /** The register of a value, into which it is loaded if need be. The `pinned` values stay. */
  holding(value: number, pinned: readonly number[]): number {
    if (!this.isHeld(value)) this.hold(value, this.copyOf(value, pinned));
    return this.registerOf[value];
  }

  /** A register with a copy of the value, and no owner. */
  copyOf(value: number, pinned: readonly number[]): number {
    const register = this.spare(pinned);
    this.code.vector(VECTOR.load, register, 0, this.operand(value)());
    return register;
  }

  /** Where a value is now. Call the result just before the instruction that reads it. */
  operand(value: number): () => Operand {
    const register = this.registerOf[value];
    return register === NOWHERE ? this.homes[value]! : () => register;
  }

  /** Notes that the step at hand has read these values. */
  spend(values: readonly number[]): void {
    this.freeSlots.push(...this.endingSlots.splice(0));
    for (const value of values) {
      this.uses[value].pop();
      if (this.uses[value].length > 0) continue;
      if (this.isHeld(value)) this.held[this.registerOf[value]] = NOWHERE;
      this.registerOf[value] = NOWHERE;
      if (value in this.slotOf) this.endingSlots.push(this.slotOf[value]);
    }
  }

  hold(value: number, register: number): void {
    this.held[register] = value;
    this.registerOf[value] = register;
  }

  /** A register that holds nothing. */
  spare(pinned: readonly number[]): number {
    const { held, uses } = this;
    const free = held.indexOf(NOWHERE);
    if (free >= 0) return free;
    const nextUse = (value: number) => (pinned.includes(value) ? -1 : uses[value].at(-1)!);
    const value = held.reduce((a, b) => (nextUse(b) > nextUse(a) ? b : a));
    const register = this.registerOf[value];
    if (!this.homes[value]) {
      const slot = (this.slotOf[value] = this.freeSlots.pop() ?? this.spills++);
      this.homes[value] = () => this.slotAt(slot);
      this.code.vector(VECTOR.store, register, 0, this.slotAt(slot));
    }
    held[register] = this.registerOf[value] = NOWHERE;
    return register;
  }
}
