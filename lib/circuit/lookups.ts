import { type Circuit, type Gate, isGate } from './gates';
import { apply } from './shrink';

/** A function of up to three nodes. Bit i of `table` is its value when leaf k is bit k of i. */
export interface Lookup {
  readonly leaves: readonly number[];
  readonly table: number;
}

export const LEAF_TABLES = [0xaa, 0xcc, 0xf0];
const REFINEMENTS = 3;

/**
 * Covers a circuit with few functions of three inputs, each of which is one instruction on a GPU
 * and under AVX-512.
 * Gives the lookup that computes each gate, or undefined for a node that needs none.
 *
 * Each gate takes the leaves that cost least, where a leaf's cost is shared among its users. Who
 * the users are depends on those choices, so the estimate is refined a few times.
 */
export function lookupsOf({ nodes, outputs }: Circuit): (Lookup | undefined)[] {
  const cuts: number[][][] = [];
  for (const node of nodes) cuts.push(isGate(node) ? cutsOf(node, cuts) : []);
  let chosen = cuts.map((each) => each[0] ?? []);
  const usersOf = () => {
    const users = new Int32Array(nodes.length);
    for (const wire of outputs) users[wire >> 1]++;
    for (let at = nodes.length - 1; at > 0; at--)
      if (users[at] > 0) for (const leaf of chosen[at]) users[leaf]++;
    return users;
  };

  let users = usersOf();
  const sharing = Float64Array.from(users);
  for (let round = 0; round < REFINEMENTS; round++) {
    const costs = new Float64Array(nodes.length);
    const costOf = (leaves: readonly number[]) =>
      leaves.reduce((sum, leaf) => sum + costs[leaf], 1);
    chosen = cuts.map((choices, at) => {
      if (choices.length === 0) return [];
      const best = choices.reduce((best, cut) => (costOf(cut) < costOf(best) ? cut : best));
      costs[at] = costOf(best) / Math.max(1, sharing[at]);
      return best;
    });
    users = usersOf();
    users.forEach((count, at) => (sharing[at] = (sharing[at] + 2 * count) / 3));
  }

  const tableOf = (at: number, leaves: readonly number[]): number => {
    if (leaves.includes(at)) return LEAF_TABLES[leaves.indexOf(at)];
    const { op, a, b } = nodes[at] as Gate;
    return apply(op, tableOf(a, leaves), tableOf(b, leaves));
  };
  return chosen.map((leaves, at) =>
    users[at] > 0 && leaves.length > 0 ? { leaves, table: tableOf(at, leaves) } : undefined,
  );
}

/** Every set of up to three nodes that decides a gate. The first is its own two inputs. */
function cutsOf({ a, b }: Gate, cuts: readonly number[][][]): number[][] {
  const found = new Map<string, number[]>();
  for (const left of [[a], ...cuts[a]]) {
    for (const right of [[b], ...cuts[b]]) {
      const leaves = left.concat(right.filter((leaf) => !left.includes(leaf)));
      if (leaves.length > LEAF_TABLES.length) continue;
      found.set(leaves.sort((x, y) => x - y).join(), leaves);
    }
  }
  return [...found.values()];
}
