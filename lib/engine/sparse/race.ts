import { LifeError } from '../../errors';
import { MAX_LISTED_LEVEL } from './runs';
import type { Stepper } from './stepper';
import { placesOf } from './survey';
import type { Tree } from './tree';

/** The share of the leader's time that each engine gets for trials. */
const HASHLIFE_SHARE = 1 / 10;
const STEADY_SHARE = 1 / 32;
/** HashLife may also borrow against the time that the run looks set to take, up to a point. */
const LOAN_SHARE = 1 / 24;
const MAX_LOAN_MS = 1000;
/** HashLife gathers pace as it learns, so it counts as this much faster than it has been. */
const PROMISE = 1.5;
const SHORTEST_TURN_MS = 0.25;
/** About how long it takes to hand one leaf to an engine and step it once. */
const LEAF_MS = 0.0005;

/** One engine, and how it has fared. */
class Lane {
  stepper: Stepper | undefined;
  /** Generations from the start of the race. */
  at = 0n;
  /** Generations in a millisecond, as last measured. */
  pace = 0;
  spent = 0;
  /** Set once it has run out of memory. */
  isOut = false;
  private stalled = 0;
  private lastGain = 0;

  constructor(
    private readonly engine: (tree: Tree) => Stepper,
    private readonly promise: number,
  ) {}

  restart(tree: Tree, at: bigint): void {
    this.stepper?.release();
    this.stepper = undefined;
    this.at = 0n;
    this.stepper = this.engine(tree);
    this.at = at;
    this.pace = this.stalled = this.lastGain = 0;
  }

  run(goal: bigint, deadline: number): void {
    const began = performance.now();
    const gain = this.stepper!.advance(goal - this.at, deadline);
    this.at += gain;
    this.stalled += Math.max(0.001, performance.now() - began);
    // A leap under way is at most twice the last, which bounds its pace before it lands.
    const pace = (this.promise * (Number(gain) || 2 * this.lastGain)) / this.stalled;
    this.pace = gain > 0n ? pace : Math.min(this.pace, pace);
    if (gain > 0n) [this.stalled, this.lastGain] = [0, Number(gain)];
  }
}

/**
 * Chooses between a steady engine, whose cost follows the cells, and HashLife, whose cost follows
 * how much is new. Nothing tells which will win but trying, so the leader runs, and at ever longer
 * intervals the other gets a short trial from the state reached. If it is faster, it takes over.
 */
export class Race implements Stepper {
  private readonly steady: Lane;
  private readonly hashLife: Lane;
  private leader: Lane | undefined;
  /** When the trial under way ends, on the clock of the challenger's own time. */
  private trialEnd = 0;
  private known: { tree: Tree; at: bigint };

  constructor(tree: Tree, steady: (tree: Tree) => Stepper, hashLife: (tree: Tree) => Stepper) {
    this.known = { tree, at: 0n };
    this.steady = new Lane(steady, 1);
    this.hashLife = new Lane(hashLife, PROMISE);
  }

  advance(limit: bigint, deadline: number): bigint {
    const from = this.front().at;
    const leader = (this.leader ??= this.favourite(limit));
    const challenger = this.rivalOf(leader);
    const began = performance.now();
    const opensTrial = challenger.spent >= this.trialEnd && this.opensTrial(leader, limit);
    const lane = challenger.spent < this.trialEnd ? challenger : leader;
    const turn = lane === leader ? lane.spent / 8 : (this.trialEnd - lane.spent) / 2;
    try {
      if (lane.stepper === undefined || (opensTrial && lane.at < from)) {
        lane.restart(this.tree(), from);
      }
      lane.run(
        from + limit,
        Math.min(deadline, performance.now() + Math.max(SHORTEST_TURN_MS, turn)),
      );
    } catch (error) {
      if (!(error instanceof LifeError) || this.rivalOf(lane).isOut) throw error;
      lane.isOut = true;
      this.lead(this.rivalOf(lane));
    }
    lane.spent += performance.now() - began;
    if (lane === challenger && !lane.isOut && lane.pace > leader.pace) this.lead(lane);
    return this.front().at - from;
  }

  tree(): Tree {
    const { stepper, at } = this.front();
    if (stepper !== undefined && at > this.known.at) this.known = { tree: stepper.tree(), at };
    return this.known.tree;
  }

  release(): void {
    for (const lane of [this.steady, this.hashLife]) lane.stepper?.release();
  }

  private front(): Lane {
    return this.steady.at > this.hashLife.at ? this.steady : this.hashLife;
  }

  private rivalOf(lane: Lane): Lane {
    return lane === this.steady ? this.hashLife : this.steady;
  }

  private lead(lane: Lane): void {
    this.leader = lane;
    this.trialEnd = 0;
    this.rivalOf(lane).spent = Math.min(this.rivalOf(lane).spent, lane.spent * STEADY_SHARE);
  }

  /** HashLife starts if the run is long for the pattern's size, or the pattern mostly repeats. */
  private favourite(limit: bigint): Lane {
    const { tree } = this.known;
    const places = placesOf(tree);
    const isLong = Number(limit) >= Math.min(2 ** 17, 4096 + 64 * places);
    const repeats = places > 4096 + (64 * tree.nodes.length) / tree.leaf.corners;
    return isLong || repeats || tree.level >= MAX_LISTED_LEVEL ? this.hashLife : this.steady;
  }

  /** Starts a trial if the challenger has saved up enough time for one. */
  private opensTrial(leader: Lane, limit: bigint): boolean {
    const challenger = this.rivalOf(leader);
    if (challenger.isOut || leader.spent === 0) return false;
    const isHashLife = challenger === this.hashLife;
    const loan = Math.min(MAX_LOAN_MS, (LOAN_SHARE * Number(limit)) / leader.pace);
    const allowance = isHashLife
      ? HASHLIFE_SHARE * leader.spent + loan
      : STEADY_SHARE * leader.spent;
    const affords = (tree: Tree) => {
      const leaves = isHashLife ? tree.leaves.length / tree.leaf.words : placesOf(tree);
      const cost = Math.max(SHORTEST_TURN_MS, 2 * LEAF_MS * leaves, challenger.spent / 2);
      return allowance - challenger.spent >= cost;
    };
    if (!affords(this.known.tree)) return false;
    const began = performance.now();
    const tree = this.tree();
    const isOn = affords(tree) && (isHashLife || tree.level < MAX_LISTED_LEVEL);
    challenger.spent += isOn
      ? performance.now() - began
      : Math.max(SHORTEST_TURN_MS, allowance / 2);
    this.trialEnd = isOn ? Math.max(allowance, challenger.spent + SHORTEST_TURN_MS) : 0;
    return isOn;
  }
}
