import { assemble, type Exports, type Routine } from '../../circuit/wasm';
import { bindNative } from '../native';
import { dismissOnceIdle, invite, threadsAvailable } from '../threads';
import { CAME, type Errand, LEFT, type NativeWindows, routinesOf, type SeatKernel } from './errand';
import { SHUT } from './errand';
import { Heap } from './heap';
import { Statics } from './statics';

/** Each thread needs a kernel of its own, so one more joins for each such span of work. */
const MS_PER_HELPER = 60;
/** Seats cost only addresses until they are taken. */
const [MAX_SEATS, SEATING_BYTES] = [64, 2 ** 23];

/**
 * Lays out one thread's scratch memory, and prints routines that keep to it. They may call back to
 * routine 0, the checkpoint, which may unwind them. Its argument says that they cannot go on.
 */
export type Printer<Layout> = (
  statics: Statics,
  isShared: boolean,
) => {
  readonly layout: Layout;
  readonly routines: readonly Routine[];
  readonly native?: NativeWindows;
};

export interface Seat<Layout> {
  readonly layout: Layout;
  readonly statics: Statics;
  readonly kernel: SeatKernel;
}

/** A kernel's memory starts with the scratch memory of each thread that may come to share it. */
export class Seating<Layout> {
  /** The seat of a thread that works alone. */
  readonly alone: Seat<Layout>;
  readonly count: number;
  /** The first byte past the seats. */
  readonly end: number;
  private readonly shared: Seat<Layout>[] = [];

  constructor(private readonly print: Printer<Layout>) {
    this.alone = this.printed(0, false);
    const { end } = this.alone.statics;
    this.count = Math.max(2, Math.min(MAX_SEATS, Math.floor(SEATING_BYTES / end)));
    this.end = this.count * end;
  }

  seat(thread: number): Seat<Layout> {
    return (this.shared[thread] ??= this.printed(thread * this.alone.statics.end, true));
  }

  private printed(origin: number, shared: boolean): Seat<Layout> {
    const statics = new Statics(origin);
    const { layout, routines, native } = this.print(statics, shared);
    const module = assemble(routines, { shared, callbacks: native ? 2 : 1 });
    return { layout, statics, kernel: { module, native } };
  }
}

/** A kernel in its memory, and the threads that join it once a run has gone on for long enough. */
export class Crew<Layout> {
  readonly heap = new Heap();
  /** This thread's. They are replaced when the first helper joins. */
  routines: Exports;
  /** This thread's, and then one for each helper that has joined. */
  readonly seats: Seat<Layout>[];
  /** The most threads that the user allows. */
  threads: number | undefined = 1;
  private spent = 0;

  constructor(
    private readonly seating: Seating<Layout>,
    private readonly checkpoint: (isStuck: number) => void = () => {},
  ) {
    this.seats = [seating.alone];
    this.heap.ensure(seating.end);
    seating.alone.statics.writeTo(this.heap.words);
    this.routines = routinesOf(seating.alone.kernel, this.heap.memory, checkpoint, bindNative);
  }

  /** When the next helper is due, if `together` is called now. */
  get nextHelperAt(): number {
    const { length } = this.seats;
    const isRoom = this.spent < MS_PER_HELPER || length < this.most;
    return isRoom ? performance.now() + length * MS_PER_HELPER - this.spent : Infinity;
  }

  /** Does some work while helpers run a routine. All have left it by the time that this returns. */
  together<T>(routine: string, args: readonly number[], work: () => T): T {
    const began = performance.now();
    const door = this.spent < MS_PER_HELPER ? undefined : this.send(routine, args);
    try {
      return work();
    } finally {
      if (door) shut(door);
      this.spent += performance.now() - began;
    }
  }

  private get most(): number {
    return Math.min(this.seating.count, threadsAvailable(this.threads));
  }

  private send(routine: string, args: readonly number[]): Int32Array | undefined {
    const { heap, seats, seating } = this;
    const wanted = Math.min(this.most, 1 + Math.floor(this.spent / MS_PER_HELPER));
    if (wanted === 1) return undefined;
    if (!heap.isShared) {
      heap.share();
      this.routines = routinesOf(seating.seat(0).kernel, heap.memory, this.checkpoint, bindNative);
    }
    while (seats.length < wanted) {
      seats.push(seating.seat(seats.length));
      seats.at(-1)!.statics.writeTo(heap.words);
    }
    const door = new Int32Array(new SharedArrayBuffer(12));
    const errand = ({ kernel }: Seat<Layout>): Errand => ({
      kernel,
      memory: heap.memory,
      routine,
      args,
      door,
    });
    invite(seats.slice(1, wanted).map(errand));
    return door;
  }
}

function shut(door: Int32Array): void {
  Atomics.store(door, SHUT, 1);
  for (let left; (left = Atomics.load(door, LEFT)) < Atomics.load(door, CAME);)
    Atomics.wait(door, LEFT, left);
  dismissOnceIdle();
}
