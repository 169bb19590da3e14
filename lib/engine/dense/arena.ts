import { assemble, instantiate, MAX_PAGES, newMemory, PAGE_BYTES } from '../../circuit/wasm';
import type { Kernel, Program } from './kernel';

/** The memory in which kernels run. All of them take turns in one, which is slow to make. */
export class Arena {
  readonly memory: WebAssembly.Memory;
  /** The machine that last ran here, and so finds the memory as it left it. */
  user: object | undefined;
  private readonly kernels = new WeakMap<Program, Kernel>();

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

  moduleOf(program: Program): WebAssembly.Module {
    const modules = compiled[Number(this.shared)];
    if (!modules.has(program))
      modules.set(program, assemble(program.routines, { shared: this.shared }));
    return modules.get(program)!;
  }

  kernelOf(program: Program): Kernel {
    if (!this.kernels.has(program)) {
      this.kernels.set(
        program,
        instantiate(this.moduleOf(program), this.memory) as unknown as Kernel,
      );
    }
    return this.kernels.get(program)!;
  }
}

const compiled = [0, 1].map(() => new WeakMap<Program, WebAssembly.Module>());

/** Held weakly: a memory cannot shrink, so one that a huge board has grown must be free to go. */
const arenas = new Map<boolean, WeakRef<Arena>>();

/** Threads need shared memory, but one thread does without, as copying in and out of it is slower. */
export function arenaFor(shared: boolean): Arena {
  const arena = arenas.get(shared)?.deref();
  if (arena) return arena;
  arenas.set(shared, new WeakRef(new Arena(shared)));
  return arenaFor(shared);
}

/** For a memory that a stalled worker might yet write to. */
export const abandon = (arena: Arena): boolean => arenas.delete(arena.shared);
