import { perObject } from '../../cache';
import { instantiate, MAX_PAGES, newMemory, PAGE_BYTES } from '../../circuit/wasm';
import type { Compiled } from './compiled';
import type { Kernel } from './kernel';

/** The memory in which kernels run. All of them take turns in one, which is slow to make. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  /** The machine that last ran here, and so finds the memory as it left it. */
  user: object | undefined;

  constructor(readonly shared: boolean) {
    this.memory = newMemory({ initial: 0, maximum: MAX_PAGES, shared });
  }

  reserve(bytes: number): void {
    const missing = Math.ceil((bytes - this.memory.buffer.byteLength) / PAGE_BYTES);
    if (missing > 0) this.memory.grow(missing);
  }

  words(address: number, bytes: number): Int32Array {
    return new Int32Array(this.memory.buffer, address, bytes / 4);
  }

  readonly wasmKernelOf = perObject(
    (compiled: Compiled) =>
      instantiate(compiled.moduleFor(this.shared), this.memory) as unknown as Kernel,
  );
}

/** Held weakly: a memory cannot shrink, so one that a huge board has grown must be free to go. */
const arenas = new Map<boolean, WeakRef<Arena>>();

/** Threads need shared memory, but one thread does without, as copying in and out of it is slower. */
export function arenaFor(shared: boolean): Arena {
  const arena = arenas.get(shared)?.deref();
  if (arena) return arena;
  arenas.set(shared, new WeakRef(new Arena(shared)));
  return arenaFor(shared);
}

const abandoned: Compiled[] = [];

/** For a memory that a stalled worker might yet write to, and code that it might yet run. */
export function abandon(arena: Arena, compiled: Compiled): void {
  arenas.delete(arena.shared);
  abandoned.push(compiled);
}
