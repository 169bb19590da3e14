/**
 * A pattern stays in its engine from one step to the next, and becomes a tree only when one is
 * needed. A run is the generations that one stepper takes from one tree:
 *
 *     tree ──── a ──── b ──── c       the stepper stands at c, and a step from c goes on from there
 *
 * To read b now, the run is made again from its tree. So that this stays cheap, a new run starts
 * from the newest generation whenever stepping has cost a few times what a tree does.
 */
import type { Box } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import type { Tree } from '../../cells/tree';
import { Moved, type Resident, TreeCells } from '../../cells/tree-cells';
import { boundsOf, populationOfTree } from '../../cells/tree-queries';
import { stepperFor } from './choose';
import { POOLED_BYTES, type Stepper, type Terms } from './stepper';

/** How many times longer than building a tree a run may last. */
const LONGEST_RUN = 16;
/** Each stepper holds a WebAssembly memory, so only a few stay open, and large ones only alone. */
const OPEN_RUNS = 4;

/** Whoever has read an old generation is likely to again, so this many more get trees at once. */
const EAGER_STEPS = 1024;

const open = new Set<WeakRef<ResidentRun>>();

/** Is told the population of every so many generations on the way. */
interface PopulationWatcher {
  readonly every: bigint;
  see(population: bigint): void;
}

/** The cells some generations on, and how many: fewer than `limit` only past the deadline. */
export function advanceTree(
  start: TreeCells,
  terms: Terms,
  limit: bigint,
  deadline: number,
  watcher?: PopulationWatcher,
): [TreeCells, bigint] {
  if (start.resident instanceof Moved && !terms.grid) {
    const { cells, offset } = start.resident;
    const [after, generations] = advanceTree(cells, terms, limit, deadline, watcher);
    return [after.translated(offset), generations];
  }
  const from = start.resident instanceof Generation ? start.resident : undefined;
  const run =
    from?.run.onwardFrom(from, terms) ?? new ResidentRun(start.tree, terms, from?.run.experience);
  const before = run.at;
  const generation = run.advance(limit, deadline, watcher);
  return [new TreeCells(generation), generation.at - before];
}

/** One generation of a run. */
class Generation implements Resident {
  readonly dimensions: number;
  /** Its tree, or a way to build it that needs no stepper. */
  known: Tree | (() => Tree) | undefined;

  constructor(
    readonly run: ResidentRun,
    readonly at: bigint,
  ) {
    this.dimensions = run.terms.law.dimensions;
  }

  tree(): Tree {
    const known = this.known ?? this.run.treeAt(this.at);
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
    return this.known ? undefined : this.run.seek(this.at);
  }
}

/** What the runs that follow one another have learnt. */
interface Experience {
  /** The milliseconds that the last tree took to build. */
  treeCost: number;
  eagerSteps: number;
}

class ResidentRun {
  /** The generation at which the stepper stands. */
  at = 0n;
  private stepper: Stepper | undefined;
  private newest: Generation | undefined;
  /** Milliseconds spent stepping. */
  private spent = 0;
  private readonly entry = new WeakRef<ResidentRun>(this);

  constructor(
    private readonly start: Tree,
    readonly terms: Terms,
    readonly experience: Experience = { treeCost: 0, eagerSteps: 0 },
  ) {}

  /** A run whose stepper stands at this generation, if there is one at hand under these terms. */
  onwardFrom(generation: Generation, terms: Terms): ResidentRun | undefined {
    if (!this.stepper || generation.at !== this.at || !sameTerms(terms, this.terms))
      return undefined;
    // Cells on a board are a value already, so they are kept as they are.
    const kept = generation.known ? undefined : this.stepper.treeLater?.();
    if (kept) {
      generation.known = kept;
      return this;
    }
    const isShort =
      this.experience.eagerSteps-- <= 0 && this.spent <= LONGEST_RUN * this.experience.treeCost;
    if (isShort && !generation.known) return this;
    const next = new ResidentRun(generation.tree(), terms, this.experience);
    next.take(this.giveUp());
    return next;
  }

  advance(limit: bigint, deadline: number, watcher?: PopulationWatcher): Generation {
    const [began, goal] = [performance.now(), this.at + limit];
    while (watcher && this.at < goal) {
      const stepper = this.seek(this.at + watcher.every);
      watcher.see(stepper.population?.() ?? populationOfTree(stepper.tree()));
    }
    this.seek(goal, deadline);
    this.spent += performance.now() - began;
    return (this.newest = new Generation(this, this.at));
  }

  treeAt(at: bigint): Tree {
    const stepper = this.seek(at);
    const began = performance.now();
    const tree = stepper.tree();
    this.experience.treeCost = performance.now() - began;
    return tree;
  }

  seek(goal: bigint, deadline = Infinity): Stepper {
    if (this.at > goal) {
      this.experience.eagerSteps = EAGER_STEPS;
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
      const run = entry.deref();
      if (!run) open.delete(entry);
      else if (open.size >= OPEN_RUNS || run.stepper!.bytes > POOLED_BYTES) run.close();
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
