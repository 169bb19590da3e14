import { assemble, type Exports, type Routine } from '../../circuit/wasm';
import { bindNative } from '../native';
import { dismissOnceIdle, invite, threadsAvailable } from '../threads';
import { Heap } from './heap';
import { CAME, type HelperJob, IS_OVER, LEFT, type NativeWindows, routinesOf } from './helper';
import { type ThreadCode } from './helper';
import { Scratch } from './scratch';

/** Each thread needs a kernel of its own, so one more joins for each such span of work. */
const MS_PER_HELPER = 60;
/** A thread's scratch memory costs only addresses until it joins. */
const [MAX_THREADS, SCRATCH_BYTES] = [64, 2 ** 23];

/**
 * Lays out one thread's scratch memory, and prints routines that keep to it. They may call back to
 * routine 0, the checkpoint, which may unwind them. Its argument says that they cannot go on.
 */
export type KernelPrinter<Layout> = (
  scratch: Scratch,
  isShared: boolean,
) => {
  readonly layout: Layout;
  readonly routines: readonly Routine[];
  readonly native?: NativeWindows;
};

export interface KernelCopy<Layout> {
  readonly layout: Layout;
  readonly scratch: Scratch;
  readonly code: ThreadCode;
}

/** A kernel's memory starts with the scratch memory of each thread that may come to share it. */
export class KernelCopies<Layout> {
  /** For a thread that works alone. */
  readonly alone: KernelCopy<Layout>;
  readonly count: number;
  /** The first byte past the threads' scratch memory. */
  readonly end: number;
  private readonly shared: KernelCopy<Layout>[] = [];

  constructor(private readonly print: KernelPrinter<Layout>) {
    this.alone = this.printed(0, false);
    const { end } = this.alone.scratch;
    this.count = Math.max(2, Math.min(MAX_THREADS, Math.floor(SCRATCH_BYTES / end)));
    this.end = this.count * end;
  }

  copyFor(thread: number): KernelCopy<Layout> {
    return (this.shared[thread] ??= this.printed(thread * this.alone.scratch.end, true));
  }

  private printed(origin: number, shared: boolean): KernelCopy<Layout> {
    const scratch = new Scratch(origin);
    const { layout, routines, native } = this.print(scratch, shared);
    const module = assemble(routines, { shared, callbacks: native ? 2 : 1 });
    return { layout, scratch, code: { module, native } };
  }
}

/** A kernel in its memory, and the threads that join it once a run has gone on for long enough. */
export class ThreadedKernel<Layout> {
  readonly heap = new Heap();
  /** This thread's. They are replaced when the first helper joins. */
  routines: Exports;
  /** This thread's, and then one for each helper that has joined. */
  readonly inUse: KernelCopy<Layout>[];
  /** The most threads that the user allows. */
  threads: number | undefined = 1;
  private spent = 0;

  constructor(
    private readonly copies: KernelCopies<Layout>,
    private readonly checkpoint: (isStuck: number) => void = () => {},
  ) {
    this.inUse = [copies.alone];
    this.heap.ensure(copies.end);
    copies.alone.scratch.writeTo(this.heap.words);
    this.routines = routinesOf(copies.alone.code, this.heap.memory, checkpoint, bindNative);
  }

  /** When the next helper is due, if `together` is called now. */
  get nextHelperAt(): number {
    const { length } = this.inUse;
    const isRoom = this.spent < MS_PER_HELPER || length < this.most;
    return isRoom ? performance.now() + length * MS_PER_HELPER - this.spent : Infinity;
  }

  /** Does some work while helpers run a routine. All have left it by the time that this returns. */
  together<T>(routine: string, args: readonly number[], work: () => T): T {
    const began = performance.now();
    const control = this.spent < MS_PER_HELPER ? undefined : this.send(routine, args);
    try {
      return work();
    } finally {
      if (control) dismiss(control);
      this.spent += performance.now() - began;
    }
  }

  private get most(): number {
    return Math.min(this.copies.count, threadsAvailable(this.threads));
  }

  private send(routine: string, args: readonly number[]): Int32Array | undefined {
    const { heap, inUse, copies } = this;
    const wanted = Math.min(this.most, 1 + Math.floor(this.spent / MS_PER_HELPER));
    if (wanted === 1) return undefined;
    if (!heap.isShared) {
      heap.share();
      this.routines = routinesOf(copies.copyFor(0).code, heap.memory, this.checkpoint, bindNative);
    }
    while (inUse.length < wanted) {
      inUse.push(copies.copyFor(inUse.length));
      inUse.at(-1)!.scratch.writeTo(heap.words);
    }
    const control = new Int32Array(new SharedArrayBuffer(12));
    const job = ({ code }: KernelCopy<Layout>): HelperJob => ({
      code,
      memory: heap.memory,
      routine,
      args,
      control,
    });
    invite(inUse.slice(1, wanted).map(job));
    return control;
  }
}

function dismiss(control: Int32Array): void {
  Atomics.store(control, IS_OVER, 1);
  for (let left; (left = Atomics.load(control, LEFT)) < Atomics.load(control, CAME);)
    Atomics.wait(control, LEFT, left);
  dismissOnceIdle();
}
