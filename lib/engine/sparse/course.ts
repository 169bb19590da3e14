/**
 * A pattern stays in its engine from one step to the next, and becomes a tree only when one is
 * needed. A course is the generations that one stepper takes from one tree:
 *
 *     tree ──── a ──── b ──── c       the stepper stands at c, and a step from c goes on from there
 *
 * To read b now, the course is run again from its tree. So that this stays cheap, a new course
 * starts from the newest generation whenever stepping has cost a few times what a tree does.
 */
import type { Box } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import type { Tree } from '../../cells/tree';
import { Moved, type Resident, TreeCells } from '../../cells/tree-cells';
import { boundsOf, populationOfTree } from '../../cells/tree-queries';
import { stepperFor } from './choose';
import { POOLED_BYTES, type Stepper, type Terms } from './stepper';

/** How many times longer than building a tree a course may run. */
const LONGEST_COURSE = 16;
/** Each stepper holds a WebAssembly memory, so only a few stay open, and large ones only alone. */
const OPEN_COURSES = 4;

/** Whoever has read an old generation is likely to again, so this many more get trees at once. */
const WARY_STEPS = 1024;

const open = new Set<WeakRef<Course>>();

/** Someone who is told the population of every so many generations on the way. */
interface Onlooker {
  readonly every: bigint;
  see(population: bigint): void;
}

/** The cells some generations on, and how many: fewer than `limit` only past the deadline. */
export function advanceTree(
  start: TreeCells,
  terms: Terms,
  limit: bigint,
  deadline: number,
  onlooker?: Onlooker,
): [TreeCells, bigint] {
  if (start.resident instanceof Moved && !terms.grid) {
    const { cells, offset } = start.resident;
    const [after, generations] = advanceTree(cells, terms, limit, deadline, onlooker);
    return [after.translated(offset), generations];
  }
  const from = start.resident instanceof Stop ? start.resident : undefined;
  const course =
    from?.course.onwardFrom(from, terms) ?? new Course(start.tree, terms, from?.course.habits);
  const before = course.at;
  const stop = course.advance(limit, deadline, onlooker);
  return [new TreeCells(stop), stop.at - before];
}

/** One generation of a course. */
class Stop implements Resident {
  readonly dimensions: number;
  /** Its tree, or a way to build it that needs no stepper. */
  known: Tree | (() => Tree) | undefined;

  constructor(
    readonly course: Course,
    readonly at: bigint,
  ) {
    this.dimensions = course.terms.law.dimensions;
  }

  tree(): Tree {
    const known = this.known ?? this.course.treeAt(this.at);
    return (this.known = typeof known === 'function' ? known() : known);
  }

  population(): bigint {
    return this.stepper?.population?.() ?? populationOfTree(this.tree());
  }

  bounds(): Box<bigint> | undefined {
    return this.stepper?.bounds?.() ?? boundsOf(this.tree());
  }

  cellsIn(box: Box): Cells | undefined {
    return this.stepper?.cellsIn?.(box);
  }

  /** One that stands here, unless there is a tree to ask. */
  private get stepper(): Stepper | undefined {
    return this.known ? undefined : this.course.seek(this.at);
  }
}

/** What the courses that follow one another have learnt. */
interface Habits {
  /** The milliseconds that the last tree took to build. */
  treeCost: number;
  warySteps: number;
}

class Course {
  /** The generation at which the stepper stands. */
  at = 0n;
  private stepper: Stepper | undefined;
  private newest: Stop | undefined;
  /** Milliseconds spent stepping. */
  private spent = 0;
  private readonly entry = new WeakRef<Course>(this);

  constructor(
    private readonly start: Tree,
    readonly terms: Terms,
    readonly habits: Habits = { treeCost: 0, warySteps: 0 },
  ) {}

  /** A course whose stepper stands at this stop, if there is one at hand under these terms. */
  onwardFrom(stop: Stop, terms: Terms): Course | undefined {
    if (!this.stepper || stop.at !== this.at || !sameTerms(terms, this.terms)) return undefined;
    const isShort =
      this.habits.warySteps-- <= 0 && this.spent <= LONGEST_COURSE * this.habits.treeCost;
    if (isShort && !stop.known) return this;
    const next = new Course(stop.tree(), terms, this.habits);
    next.take(this.giveUp());
    return next;
  }

  advance(limit: bigint, deadline: number, onlooker?: Onlooker): Stop {
    const [began, goal] = [performance.now(), this.at + limit];
    while (onlooker && this.at < goal) {
      const stepper = this.seek(this.at + onlooker.every);
      onlooker.see(stepper.population?.() ?? populationOfTree(stepper.tree()));
    }
    this.seek(goal, deadline);
    this.spent += performance.now() - began;
    return (this.newest = new Stop(this, this.at));
  }

  treeAt(at: bigint): Tree {
    const stepper = this.seek(at);
    const began = performance.now();
    const tree = stepper.tree();
    this.habits.treeCost = performance.now() - began;
    return tree;
  }

  seek(goal: bigint, deadline = Infinity): Stepper {
    if (this.at > goal) {
      this.habits.warySteps = WARY_STEPS;
      this.close();
    }
    const stepper = this.stepper ?? this.take(this.reopened());
    try {
      while (this.at < goal) {
        this.at += stepper.advance(goal - this.at, deadline);
        if (deadline < Infinity && performance.now() >= deadline) break;
      }
    } catch (error) {
      // Where a stepper that failed stands is not known.
      this.giveUp();
      throw error;
    }
    return stepper;
  }

  private reopened(): Stepper {
    for (const entry of open) {
      const course = entry.deref();
      if (!course) open.delete(entry);
      else if (open.size >= OPEN_COURSES || course.stepper!.bytes > POOLED_BYTES) course.close();
    }
    return stepperFor(this.start, this.terms);
  }

  /** The newest generation is the dearest to work out again, so it is kept. */
  private close(): void {
    const { newest } = this;
    if (newest?.at === this.at) newest.known ??= this.stepper!.treeLater?.() ?? newest.tree();
    this.giveUp().release();
  }

  private take(stepper: Stepper): Stepper {
    open.add(this.entry);
    return (this.stepper = stepper);
  }

  private giveUp(): Stepper {
    const stepper = this.stepper!;
    open.delete(this.entry);
    [this.stepper, this.newest, this.at] = [undefined, undefined, 0n];
    return stepper;
  }
}

const sameTerms = (a: Terms, b: Terms): boolean =>
  (['law', 'grid', 'engine', 'memory', 'threads'] as const).every((key) => a[key] === b[key]);
