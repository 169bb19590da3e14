import { MAX_PAGES, newMemory, PAGE_BYTES } from '../../circuit/wasm';
import { LifeError } from '../../errors';

/** The collector is not told how large a shared memory is, so they are used again, lest they pile up. */
const spares: WeakRef<WebAssembly.Memory>[] = [];

/** A kernel's memory. `words` is replaced whenever it grows, and `memory` when it is shared. */
export class Heap {
  memory = newMemory({ initial: 1 });
  words: Int32Array = new Int32Array(this.memory.buffer);
  isShared = false;
  /** The most that has been asked for. What lies past it may be anything. */
  private used = 0;
  /** How much an earlier user of the memory may have written. */
  private soiled = 0;

  /** Bytes that are asked for the first time are zeros. */
  ensure(bytes: number): void {
    if (bytes <= this.used) return;
    if (bytes > this.words.byteLength) this.grow(bytes);
    this.words.fill(0, this.used / 4, Math.min(bytes, this.soiled) / 4);
    this.used = bytes;
  }

  /** Moves to a memory that threads can share. */
  share(): void {
    const content = this.words.subarray(0, this.used / 4);
    let spare;
    while (!spare && spares.length > 0) spare = spares.pop()!.deref();
    this.memory = spare ?? newMemory({ initial: 0, maximum: MAX_PAGES, shared: true });
    this.words = new Int32Array(this.memory.buffer);
    [this.soiled, this.isShared] = [this.words.byteLength, true];
    if (this.used > this.soiled) this.grow(this.used);
    this.words.set(content);
  }

  /** It must not be used afterwards. */
  release(): void {
    if (this.isShared) spares.push(new WeakRef(this.memory));
  }

  private grow(bytes: number): void {
    const size = this.words.byteLength;
    // Pages cost nothing until they are touched, but each growth may start a garbage collection.
    const wanted = Math.max(bytes, Math.min(4 * size, size + 2 ** 28));
    try {
      this.memory.grow(Math.ceil((wanted - size) / PAGE_BYTES));
    } catch (error) {
      throw error instanceof RangeError ? outgrown(size) : error;
    }
    this.words = new Int32Array(this.memory.buffer);
  }
}

export const outgrown = (bytes: number): LifeError =>
  new LifeError(
    `The pattern has outgrown its ${Math.round(bytes / 2 ** 20)} MB of memory; step it less far, or on a bounded grid`,
  );
