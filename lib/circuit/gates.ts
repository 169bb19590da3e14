/** Twice the position of the node that drives it, plus one if it carries that node's negation. */
export type Wire = number;

export const FALSE: Wire = 0;
export const TRUE: Wire = 1;
export const not = (wire: Wire): Wire => wire ^ 1;

/** Each is one instruction on every target. Together they absorb every negation but an output's. */
export type Operation = 'and' | 'or' | 'xor' | 'andNot';

export interface Gate {
  readonly op: Operation;
  readonly a: number;
  readonly b: number;
}

export type Node =
  { readonly op: 'zero' } | { readonly op: 'input'; readonly index: number } | Gate;

/** Node 0 is zero. The rest come in the order in which the outputs first need them. */
export interface Circuit {
  readonly nodes: readonly Node[];
  readonly outputs: readonly Wire[];
}

export const isGate = (node: Node): node is Gate => node.op !== 'zero' && node.op !== 'input';

export const OPERATIONS: readonly Operation[] = ['and', 'or', 'xor', 'andNot'];

/** Builds a circuit, folding constants and never making the same gate twice. */
export class Gates {
  readonly #nodes: Node[] = [{ op: 'zero' }];
  readonly #known = new Map<number, Wire>();
  #inputs = 0;

  /** A new input. They are numbered from 0 in the order made. */
  input(): Wire {
    return 2 * (this.#nodes.push({ op: 'input', index: this.#inputs++ }) - 1);
  }

  and(a: Wire, b: Wire): Wire {
    if (a > b) return this.and(b, a);
    if (a === FALSE || a === not(b)) return FALSE;
    if (a === TRUE || a === b) return b;
    if (a & b & 1) return not(this.#gate('or', a, b));
    if (a & 1) return this.#gate('andNot', b, a);
    return this.#gate(b & 1 ? 'andNot' : 'and', a, b);
  }

  or(a: Wire, b: Wire): Wire {
    return not(this.and(not(a), not(b)));
  }

  xor(a: Wire, b: Wire): Wire {
    if (a > b) return this.xor(b, a);
    if (a <= TRUE || a >> 1 === b >> 1) return a ^ b;
    return this.#gate('xor', a, b) ^ ((a ^ b) & 1);
  }

  choose(condition: Wire, ifSet: Wire, ifClear: Wire): Wire {
    if (ifSet === TRUE) return this.or(condition, ifClear);
    if (ifSet === FALSE) return this.and(not(condition), ifClear);
    if (ifClear <= TRUE) return this.choose(not(condition), ifClear, ifSet);
    return this.xor(ifClear, this.and(condition, this.xor(ifSet, ifClear)));
  }

  /** Copies another circuit into this one, and gives its outputs. */
  embed({ nodes, outputs }: Circuit, inputs: readonly Wire[]): Wire[] {
    const wires: Wire[] = [];
    for (const node of nodes) {
      if (!isGate(node)) wires.push(node.op === 'zero' ? FALSE : inputs[node.index]);
      else if (node.op === 'andNot') wires.push(this.and(wires[node.a], not(wires[node.b])));
      else wires.push(this[node.op](wires[node.a], wires[node.b]));
    }
    return outputs.map((wire) => wires[wire >> 1] ^ (wire & 1));
  }

  circuit(outputs: readonly Wire[]): Circuit {
    return prune(this.#nodes, outputs);
  }

  #gate(op: Operation, aWire: Wire, bWire: Wire): Wire {
    const [a, b] = [aWire >> 1, bWire >> 1];
    const key = (a * 2 ** 24 + b) * 4 + OPERATIONS.indexOf(op);
    let wire = this.#known.get(key);
    if (wire === undefined) this.#known.set(key, (wire = 2 * (this.#nodes.push({ op, a, b }) - 1)));
    return wire;
  }
}

/** Keeps what the outputs need, depth first, which keeps few values alive at once. */
export function prune(nodes: readonly Node[], outputs: readonly Wire[]): Circuit {
  const kept = [nodes[0]];
  const places = Array<number>(nodes.length).fill(0);
  const placed = (at: number) => at === 0 || places[at] > 0;
  const pending = outputs.map((wire) => wire >> 1).reverse();
  while (pending.length > 0) {
    const at = pending[pending.length - 1];
    const node = nodes[at];
    if (placed(at)) pending.pop();
    else if (!isGate(node)) places[at] = kept.push(node) - 1;
    else if (!placed(node.a) || !placed(node.b)) pending.push(node.b, node.a);
    else places[at] = kept.push({ op: node.op, a: places[node.a], b: places[node.b] }) - 1;
  }
  return { nodes: kept, outputs: outputs.map((wire) => 2 * places[wire >> 1] + (wire & 1)) };
}
