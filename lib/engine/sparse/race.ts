import type { Box } from '../../cells/box';
import type { Cells } from '../../cells/cells';
import { MAX_LISTED_LEVEL } from '../../cells/runs';
import type { Tree } from '../../cells/tree';
import { placesOf, populationOfTree } from '../../cells/tree-queries';
import { LifeError } from '../../errors';
import type { Stepper } from './stepper';

/** The share of the leader's time that each engine gets for trials. */
const HASHLIFE_SHARE = 1 / 10;
const STEADY_SHARE = 1 / 32;
/** Chaos that is crowded enough for a board seldom repeats, so trials then get this much of that. */
const BOARD_SHARE = 1 / 4;
/** HashLife may also borrow against the time that the run looks set to take, up to a point. */
const LOAN_SHARE = 1 / 24;
const MAX_LOAN_MS = 1000;
/** HashLife gathers pace as it learns, so it counts as this much faster than it has been. */
const PROMISE = 2;
const SHORTEST_TURN_MS = 0.25;
/** About what a trial costs however small the pattern, as its code is seldom warm. */
const TRIAL_MS = 1;
const TURNS = 3;
/** HashLife cannot win a step below the first, and seldom wins one below the second. */
const [SHORTEST_LEAP, USEFUL_LEAP] = [8n, 64n];
/** About how long it takes to hand one leaf to an engine and step it once. */
const LEAF_MS = 0.001;
/** Where leaves are emptier than this, little is likely to be left of any chaos. */
const SPARSE = 1 / 12;

/** One engine, and how it has fared. */
class Contender {
  stepper: Stepper | undefined;
  /** Generations from the start of the race. */
  at = 0n;
  /** Generations in a millisecond, as last measured. */
  pace = 0;
  /** Set once it has run out of memory. */
  isOut = false;
  /** Those of its last few turns. One of them may have gone on setting up, so the best counts. */
  paces: number[] = [];
  private stalled = 0;
  private lastGain = 0;

  constructor(
    private readonly engine: (tree: Tree) => Stepper,
    private readonly promise: number,
  ) {}

  restart(tree: Tree, at: bigint): void {
    // Should the tree not fit, this contender holds nothing.
    this.at = 0n;
    if (this.stepper?.restart) this.stepper.restart(tree);
    else this.stepper = this.engine(tree);
    this.at = at;
    this.pace = this.stalled = this.lastGain = 0;
    this.paces = [];
  }

  run(goal: bigint, deadline: number): void {
    const began = performance.now();
    const gain = this.stepper!.advance(goal - this.at, deadline);
    this.at += gain;
    this.stalled += Math.max(0.001, performance.now() - began);
    // A leap under way is at most twice the last, which bounds its pace before it lands.
    const pace = (this.promise * (Number(gain) || 2 * this.lastGain)) / this.stalled;
    this.paces = [gain > 0n ? pace : 0, ...this.paces.slice(0, TURNS - 1)];
    this.pace = gain > 0n ? Math.max(...this.paces) : Math.min(this.pace, pace);
    if (gain > 0n) [this.stalled, this.lastGain] = [0, Number(gain)];
  }
}

/**
 * Chooses between a steady engine, whose cost follows the cells, and HashLife, whose cost follows
 * how much is new. Nothing tells which will win but trying, so the leader runs, and at ever longer
 * intervals the other gets a short trial from the state reached. If it is faster, it takes over.
 */
export class Race implements Stepper {
  private readonly steady: Contender;
  private readonly hashLife: Contender;
  private leader: Contender | undefined;
  /** Milliseconds: run by leaders in all, run by them since the last trial, and left in a trial. */
  private led = 0;
  private sinceTrial = 0;
  private trialLeft = 0;
  private known: { tree: Tree; at: bigint; places: number };

  constructor(
    tree: Tree,
    steady: (tree: Tree) => Stepper,
    hashLife: (tree: Tree) => Stepper,
    /** Whether a step of a cell costs so much that it nearly always pays to remember it. */
    private readonly isRuleDear = false,
  ) {
    this.known = { tree, at: 0n, places: NaN };
    this.steady = new Contender(steady, 1);
    this.hashLife = new Contender(hashLife, PROMISE);
  }

  advance(limit: bigint, deadline: number): bigint {
    const from = this.front().at;
    const leader = (this.leader ??= this.favourite(limit));
    // HashLife cannot win steps this short, and to time them would cost more than they do.
    if (limit < SHORTEST_LEAP && leader === this.steady && leader.stepper && leader.at === from) {
      const gain = this.unlessOutgrown(leader, () => leader.stepper!.advance(limit, deadline));
      leader.at += gain ?? 0n;
      return gain ?? 0n;
    }
    const challenger = this.rivalOf(leader);
    const began = performance.now();
    const opensTrial = this.trialLeft <= 0 && this.opensTrial(leader, limit);
    const contender = this.trialLeft > 0 ? challenger : leader;
    const turn = Math.max(
      SHORTEST_TURN_MS,
      contender === leader ? this.led / 8 : this.trialLeft / 2,
    );
    this.unlessOutgrown(contender, () => {
      // A leader that a trial has passed keeps its place, and with it the leap that it has begun.
      const catchesUp = contender.at < from && (opensTrial || challenger.isOut);
      if (contender.stepper === undefined || catchesUp) contender.restart(this.tree(), from);
      contender.run(from + limit, Math.min(deadline, performance.now() + turn));
    });
    const spent = performance.now() - began;
    if (contender === challenger) this.trialLeft -= spent;
    else [this.led, this.sinceTrial] = [this.led + spent, this.sinceTrial + spent];
    if (contender === challenger && !contender.isOut && contender.pace > leader.pace)
      [this.leader, this.trialLeft] = [contender, 0];
    return this.front().at - from;
  }

  tree(): Tree {
    const { stepper, at } = this.front();
    if (stepper && at > this.known.at) this.known = { tree: stepper.tree(), at, places: NaN };
    return this.known.tree;
  }

  treeLater(): (() => Tree) | undefined {
    return this.holder?.treeLater?.();
  }

  population(): bigint | undefined {
    return this.holder?.population?.();
  }

  bounds(): Box<bigint> | undefined {
    return this.holder?.bounds?.();
  }

  cellsIn(box: Box): Cells | undefined {
    return this.holder?.cellsIn?.(box);
  }

  get bytes(): number {
    return (this.steady.stepper?.bytes ?? 0) + (this.hashLife.stepper?.bytes ?? 0);
  }

  release(): void {
    for (const contender of [this.steady, this.hashLife]) contender.stepper?.release();
  }

  /** Once an engine has run out of memory, the other leads. */
  private unlessOutgrown<T>(contender: Contender, run: () => T): T | undefined {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof LifeError) || this.rivalOf(contender).isOut) throw error;
      [contender.isOut, this.leader, this.trialLeft] = [true, this.rivalOf(contender), 0];
    }
  }

  /** The engine that is farthest on, unless the last tree is as far. */
  private get holder(): Stepper | undefined {
    const { stepper, at } = this.front();
    return at > this.known.at ? stepper : undefined;
  }

  private front(): Contender {
    return this.steady.at > this.hashLife.at ? this.steady : this.hashLife;
  }

  private rivalOf(contender: Contender): Contender {
    return contender === this.steady ? this.hashLife : this.steady;
  }

  /** The leaves that an engine would have to take in, as of the last tree seen. */
  private loadOf(contender: Contender): number {
    const { tree } = this.known;
    if (contender === this.hashLife) return tree.leaves.length / tree.leaf.words;
    return tree.level < MAX_LISTED_LEVEL ? (this.known.places ||= placesOf(tree)) : Infinity;
  }

  /** HashLife starts if the run is long for the pattern's size, or the pattern mostly repeats. */
  private favourite(limit: bigint): Contender {
    if (this.isRuleDear && limit >= USEFUL_LEAP) return this.hashLife;
    const places = this.loadOf(this.steady);
    const isLonger = (perPlace: number) =>
      Number(limit) >= Math.min(2 ** 17, 4096 + perPlace * places);
    // Chaos and its ash have nearly as many kinds of leaf as places, and built patterns far fewer.
    const repeats = places > 4096 + (limit < USEFUL_LEAP ? 64 : 3) * this.loadOf(this.hashLife);
    const { tree } = this.known;
    const isSparse = () =>
      populationOfTree(tree) < SPARSE * places * tree.leaf.side * tree.leaf.rows;
    const isForHashLife = repeats || isLonger(64) || (isLonger(4) && isSparse());
    return isForHashLife ? this.hashLife : this.steady;
  }

  /** Starts a trial if one is due, and the challenger's share of the time is enough for it. */
  private opensTrial(leader: Contender, limit: bigint): boolean {
    const challenger = this.rivalOf(leader);
    if (challenger.isOut || leader.paces.length < TURNS || this.sinceTrial <= this.led / 3)
      return false;
    const loan = Math.min(MAX_LOAN_MS, (LOAN_SHARE * Number(limit)) / leader.pace);
    const share =
      challenger === this.steady ? STEADY_SHARE : HASHLIFE_SHARE + Math.min(2, loan / this.led);
    const isOnBoard = leader.stepper!.treeLater?.() !== undefined;
    const budget = share * this.sinceTrial * (isOnBoard ? BOARD_SHARE : 1);
    const isEnough = (growth: number) =>
      budget >= TRIAL_MS + 2 * LEAF_MS * growth * this.loadOf(challenger);
    if (!isEnough(1)) return false;
    // To build a tree only to find it too large would itself cost more than the budget.
    const population = leader === this.steady ? leader.stepper!.population?.() : undefined;
    const growth = population ? Number(population) / Number(populationOfTree(this.known.tree)) : 1;
    if (!isEnough(Math.max(1, growth))) return false;
    this.tree();
    if (!isEnough(1)) return false;
    [this.trialLeft, this.sinceTrial] = [budget, 0];
    return true;
  }
}
