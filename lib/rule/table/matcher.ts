// Turns a list of transitions into a diagram. A node stands for the transitions that still match,
// each less the cells that have been read. Those remainders are linked lists that share their tails:
//
//   3,a,1,0 → 2    is    {3} → {a} → {1} → {0} → 2,    and after a cell in state 3,    {a} → {1} → {0} → 2
import { LifeError } from '../../errors';
import { type Fold, tooLarge } from '../diagram';

/** Cells in all transitions, once variables and symmetries are written out. */
const MAX_CELLS = 2 ** 23;
const MAX_WORK = 2 ** 26;
/** A candidate is `rank * RANK + remainder`, where the first transition has rank 0. */
const RANK = 2 ** 24;

/** The transitions that match so far, in their order. */
interface Candidates {
  readonly list: readonly number[];
  readonly key: string;
  /** Those left after a cell in each state, while this node is being worked out. */
  branches?: Candidates[];
}

export class Matcher {
  /** The sets of states that a cell can be asked to be in. Set 0 has every state. */
  private readonly sets: (readonly number[])[] = [];
  private readonly setIds = new Map<string, number>();
  /** The remainders below `states` are the results. A sure one matches whatever follows. */
  private readonly remainders: { set: number; tail: number; result: number; isSure: boolean }[];
  private readonly remainderIds = new Map<number, number>();
  private readonly transitions = new Set<number>();
  private cells = 0;
  private work = 0;

  constructor(
    private readonly states: number,
    private readonly isUnordered: boolean,
  ) {
    const all = [...Array(states).keys()];
    this.setOf(all);
    this.remainders = all.map((result) => ({ set: 0, tail: 0, result, isSure: true }));
  }

  setOf(states: readonly number[]): number {
    const set = [...new Set(states)].sort();
    if (!this.setIds.has(`${set}`)) this.setIds.set(`${set}`, this.sets.push(set) - 1);
    return this.setIds.get(`${set}`)!;
  }

  /** Refuses a table as soon as it is known to be too long. */
  expect(cells: number): void {
    if ((this.cells += cells) <= MAX_CELLS) return;
    throw new LifeError(
      `with its variables and symmetries written out, it is past the limit of ${MAX_CELLS} cells`,
    );
  }

  add(own: number, neighbours: readonly number[], result: number): void {
    const sets = this.isUnordered ? neighbours.toSorted() : neighbours;
    const tail = sets.reduceRight((tail, set) => this.linked(set, tail), result);
    this.transitions.add(this.linked(own, tail));
  }

  /** A cell that no transition matches stays as it is. */
  fold(neighbours: number): Fold<Candidates> {
    for (let state = 0; state < this.states; state++)
      this.add(this.setOf([state]), Array<number>(neighbours).fill(0), state);
    return {
      start: this.candidates([...this.transitions].map((id, rank) => rank * RANK + id)),
      after: (from, state, level) => {
        const branches = (from.branches ??= this.branchesOf(from, this.isUnordered && level > 0));
        if (state === this.states - 1) from.branches = undefined;
        return branches[state];
      },
      key: ({ key }) => key,
      result: ({ list }) => list[0] % RANK,
    };
  }

  private linked(set: number, tail: number): number {
    const key = set * RANK + tail;
    let id = this.remainderIds.get(key);
    if (id === undefined) {
      const { result, isSure } = this.remainders[tail];
      id = this.remainders.push({ set, tail, result, isSure: isSure && set === 0 }) - 1;
      if (id === RANK / 2) throw tooLarge();
      this.remainderIds.set(key, id);
    }
    return id;
  }

  /** The sets that the next cell may answer to, each with what then remains. */
  private choicesOf(id: number, isAnyOne: boolean): [set: number, rest: number][] {
    const { set, tail } = this.remainders[id];
    if (!isAnyOne || tail < this.states) return [[set, tail]];
    const later = this.choicesOf(tail, true).filter(([other]) => other !== set);
    this.work += 4 * later.length;
    return [
      [set, tail],
      ...later.map(([other, rest]): [number, number] => [other, this.linked(set, rest)]),
    ];
  }

  private branchesOf({ list }: Candidates, isAnyOne: boolean): Candidates[] {
    const bySet = new Map<number, number[]>();
    for (const candidate of list) {
      const id = candidate % RANK;
      for (const [set, rest] of this.choicesOf(id, isAnyOne)) {
        if (!bySet.get(set)?.push(candidate - id + rest)) bySet.set(set, [candidate - id + rest]);
      }
    }
    // States that lie in the same sets share a branch, so each set splits the groups that it meets.
    const groups = [bySet.get(0) ?? []];
    const groupOf = Array<number>(this.states).fill(0);
    for (const [set, matching] of bySet) {
      const split: number[] = [];
      for (const state of set > 0 ? this.sets[set] : []) {
        const group = groupOf[state];
        groupOf[state] = split[group] ??= groups.push(groups[group].concat(matching)) - 1;
      }
    }
    const branches: Candidates[] = [];
    return groupOf.map(
      (group) => (branches[group] ??= this.candidates(groups[group].sort((a, b) => a - b))),
    );
  }

  /** Leaves out repeats, all after the first sure match, and those just before it with its result. */
  private candidates(ranked: readonly number[]): Candidates {
    if ((this.work += ranked.length + 16) > MAX_WORK) throw tooLarge();
    const [list, seen] = [[] as number[], new Set<number>()];
    const remainderOf = (candidate: number) => this.remainders[candidate % RANK];
    for (const candidate of ranked) {
      const { isSure, result } = remainderOf(candidate);
      while (isSure && list.length > 0 && remainderOf(list.at(-1)!).result === result) list.pop();
      if (seen.size < seen.add(candidate % RANK).size) list.push(candidate);
      if (isSure) break;
    }
    return { list, key: list.map((candidate) => candidate % RANK).join() };
  }
}
