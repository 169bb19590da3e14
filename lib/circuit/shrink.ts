import { type Circuit, type Gate, isGate, type Node, type Operation, OPERATIONS } from './gates';
import { prune } from './gates';

/** The search gives up after twice the moves that its last gain took, and so many more for each gate. */
const PATIENCE = 10;
/** Gates times words times moves. It bounds the search at some tens of milliseconds. */
const EFFORT = 6e6;
/** Random gates on offer at each move, and how far past the best the walk may grow by using them. */
const SPARES = 24;
const SLACK = 3;

/**
 * Finds a smaller circuit that agrees with the given one on every case that can occur. A case is
 * an integer whose bit i is input i.
 *
 * Each move picks a gate, works out in which cases any output depends on it, and swaps it for
 * another gate, or a plain wire, that agrees in those. Gates that fall out of use are dropped.
 * The walk is seeded, so a rule always gets the same circuit.
 */
export function shrink(start: Circuit, inputs: number, cases: readonly number[]): Circuit {
  const walk = new Walk(inputs, cases, start.nodes.length + SLACK + 2 * SPARES + 1);
  let [best, current] = [start, start];
  const patience = PATIENCE * start.nodes.length;
  for (
    let move = 0, effort = 0, gainedAt = 0;
    move < 2 * gainedAt + patience && effort < EFFORT;
    move++
  ) {
    effort += current.nodes.length * walk.words;
    const next = walk.move(
      current,
      current.nodes.length < best.nodes.length + SLACK && move % 4 === 0,
    );
    if (next.nodes.length <= best.nodes.length + SLACK) current = next;
    if (current.nodes.length < best.nodes.length) [best, gainedAt] = [current, move];
  }
  return best;
}

class Walk {
  readonly words: number;
  /** Truth tables, `words` words for each input or node and a bit for each case. */
  private readonly inputs: Int32Array;
  private readonly values: Int32Array;
  private readonly flipped: Int32Array;
  private readonly care: Int32Array;
  private seed = 1;

  constructor(inputs: number, cases: readonly number[], capacity: number) {
    const words = (this.words = Math.ceil(cases.length / 32));
    this.inputs = new Int32Array(inputs * words);
    for (let row = 0; row < words * 32; row++) {
      // A stride prime to the count mixes the cases, so the first word tells most tables apart.
      const bits = cases[(row * 7919) % cases.length];
      for (let i = 0; i < inputs; i++)
        this.inputs[i * words + (row >> 5)] |= ((bits >> i) & 1) << row;
    }
    this.values = new Int32Array(capacity * words);
    this.flipped = new Int32Array(capacity * words);
    this.care = new Int32Array(words);
  }

  move(circuit: Circuit, mayGrow: boolean): Circuit {
    const target = this.random(circuit.nodes.length);
    if (!isGate(circuit.nodes[target])) return circuit;
    const nodes = circuit.nodes.slice();
    for (let at = 1; at < nodes.length; at++) this.evaluate(this.values, nodes[at], at);
    const usable = this.findCare(circuit, target);
    for (let spare = 0, known = usable.length; mayGrow && spare < SPARES; spare++) {
      const [a, b] = [usable[this.random(known)], usable[this.random(known)]];
      const at = nodes.push({ op: OPERATIONS[this.random(4)], a, b }) - 1;
      this.evaluate(this.values, nodes[at], at);
      usable.push(at);
    }
    const swap = this.findSwap(target, usable);
    if (swap === undefined || isSame(swap, nodes[target] as Gate)) return circuit;
    if (typeof swap !== 'number') return prune(nodes.with(target, swap), circuit.outputs);
    const moved = (at: number) => (at === target ? swap : at);
    return prune(
      nodes.map((node) =>
        isGate(node) ? { op: node.op, a: moved(node.a), b: moved(node.b) } : node,
      ),
      circuit.outputs.map((wire) => 2 * moved(wire >> 1) + (wire & 1)),
    );
  }

  /** Marks the cases in which the target matters, and lists the nodes that do not depend on it. */
  private findCare({ nodes, outputs }: Circuit, target: number): number[] {
    const { words, values, flipped, care } = this;
    flipped.set(values);
    for (let i = target * words; i < (target + 1) * words; i++) flipped[i] = ~values[i];
    const depends: boolean[] = [];
    const usable: number[] = [];
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      depends.push(at === target || (isGate(node) && (depends[node.a] || depends[node.b])));
      if (!depends[at]) usable.push(at);
      else if (at !== target) this.evaluate(flipped, node, at);
    }
    care.fill(0);
    for (const wire of outputs) {
      for (let i = 0, at = (wire >> 1) * words; i < words; i++)
        care[i] |= values[at + i] ^ flipped[at + i];
    }
    return usable;
  }

  /** A node that can stand in for the target, or else a random gate that can. */
  private findSwap(target: number, usable: readonly number[]): number | Gate | undefined {
    const { values, words, care } = this;
    const [above, below, apart]: number[][] = [[], [], []];
    const byFirstWord = new Map<number, number>();
    let [chosen, found] = [undefined as Gate | undefined, 0];
    const offer = (op: Operation, a: number, b: number) => {
      if (this.agrees(op, a, b, target) && this.random(++found) === 0) chosen = { op, a, b };
    };
    for (const at of usable) {
      const [isAbove, isBelow] = [
        this.agrees('and', at, target, target),
        this.agrees('or', at, target, target),
      ];
      if (isAbove && isBelow) return at;
      if (isAbove) above.push(at);
      if (isBelow && at > 0) below.push(at);
      if (at > 0 && this.agrees('andNot', target, at, target)) apart.push(at);
      const partner = byFirstWord.get(
        ((values[at * words] ^ values[target * words]) & care[0]) >> 2,
      );
      if (partner !== undefined) offer('xor', partner, at);
      byFirstWord.set((values[at * words] & care[0]) >> 2, at);
    }
    for (const a of above) {
      for (const b of above) if (a < b) offer('and', a, b);
      for (const b of apart) offer('andNot', a, b);
    }
    for (const a of below) for (const b of below) if (a < b) offer('or', a, b);
    return chosen;
  }

  private agrees(op: Operation, a: number, b: number, target: number): boolean {
    const { values, words, care } = this;
    for (let i = 0; i < words; i++) {
      const value = apply(op, values[a * words + i], values[b * words + i]);
      if ((value ^ values[target * words + i]) & care[i]) return false;
    }
    return true;
  }

  private evaluate(tables: Int32Array, node: Node, at: number): void {
    const { words, inputs } = this;
    for (let i = 0; i < words; i++) {
      if (node.op === 'input') tables[at * words + i] = inputs[node.index * words + i];
      else if (node.op !== 'zero') {
        tables[at * words + i] = apply(
          node.op,
          tables[node.a * words + i],
          tables[node.b * words + i],
        );
      }
    }
  }

  private random(below: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    return (this.seed >>> 12) % below;
  }
}

const isSame = (swap: number | Gate, { op, a, b }: Gate): boolean =>
  typeof swap !== 'number' &&
  swap.op === op &&
  swap.a + swap.b === a + b &&
  (swap.a === a || (swap.a === b && op !== 'andNot'));

export const apply = (op: Operation, a: number, b: number): number =>
  op === 'xor' ? a ^ b : op === 'or' ? a | b : a & (op === 'and' ? b : ~b);
