/** A circuit as vector instructions: a gate each under AVX2, and a lookup of three under AVX-512. */
import { type Circuit, isGate } from '../gates';
import { LEAF_TABLES, type Lookup, lookupsOf } from '../lookups';
import { apply } from '../shrink';
import { type Assembler, type Memory, type Operand, SHIFT_LEFT, SHIFT_RIGHT } from './assembler';
import { VECTOR, type VectorOpcode } from './assembler';
import { Registers } from './registers';

/** The inputs and outputs of a circuit, and room for what does not fit in registers. */
export interface Surroundings {
  read(input: number): Memory;
  /** As in a `Read`. */
  shiftOf(input: number): number;
  /** Whether an input is sure to be unchanged by the outputs, and so may be read at any time. */
  isSteady(input: number): boolean;
  write(output: number): Memory;
  slotAt(slot: number): Memory;
}

type Instruction = { readonly value: number } & (
  | { readonly kind: 'load'; readonly shift: number }
  | ({ readonly kind: 'lookup' } & Lookup)
  | { readonly kind: 'store'; readonly output: number }
);

const [LEAF_0, LEAF_1] = LEAF_TABLES;
const NOT = ~LEAF_0 & 255;

/** The instructions with two sources, which unlike a lookup overwrite neither, by their tables. */
const PAIRS = new Map<number, [VectorOpcode, swaps?: boolean]>([
  [LEAF_0 & LEAF_1, [VECTOR.and]],
  [LEAF_0 | LEAF_1, [VECTOR.or]],
  [LEAF_0 ^ LEAF_1, [VECTOR.xor]],
  [~LEAF_0 & LEAF_1, [VECTOR.notAnd]],
  [LEAF_0 & ~LEAF_1, [VECTOR.notAnd, true]],
]);

/** Gives the number of slots that it used. */
export function printGates(code: Assembler, circuit: Circuit, around: Surroundings): number {
  const instructions = instructionsOf(circuit, code.vectorBytes === 64, around);
  const uses = Array.from(
    { length: circuit.nodes.length + circuit.outputs.length },
    (): number[] => [],
  );
  for (let at = instructions.length - 1; at >= 0; at--) {
    for (const value of readsOf(instructions[at])) uses[value].push(at);
  }
  const homes = circuit.nodes.map((node) =>
    node.op === 'input' ? () => around.read(node.index) : undefined,
  );
  const registers = new Registers(code, uses, homes, around.slotAt);

  for (const instruction of instructions) {
    const { value } = instruction;
    switch (instruction.kind) {
      case 'load':
        if (uses[value].length > 0)
          printShift(code, registers.holding(value, []), instruction.shift);
        homes[value] = undefined;
        break;
      case 'lookup':
        registers.hold(value, printLookup(code, registers, instruction));
        break;
      case 'store':
        code.vector(
          VECTOR.store,
          registers.holding(value, []),
          0,
          around.write(instruction.output),
        );
        registers.spend([value]);
    }
  }
  return registers.spills;
}

function printShift(code: Assembler, register: number, by: number): void {
  if (by === 0) return;
  code.vector(
    VECTOR.shiftLong,
    by > 0 ? SHIFT_LEFT : SHIFT_RIGHT,
    register,
    register,
    Math.abs(by),
  );
}

const readsOf = (instruction: Instruction): readonly number[] =>
  instruction.kind === 'lookup'
    ? instruction.leaves
    : instruction.kind === 'store'
      ? [instruction.value]
      : [];

/** In the circuit's own order. A value is a node, or past the nodes, an output that is none. */
function instructionsOf(
  circuit: Circuit,
  hasLookups: boolean,
  around: Surroundings,
): Instruction[] {
  const { nodes, outputs } = circuit;
  const lookups = hasLookups
    ? lookupsOf(circuit)
    : nodes.map((node) =>
        isGate(node)
          ? { leaves: [node.a, node.b], table: apply(node.op, LEAF_0, LEAF_1) }
          : undefined,
      );
  const instructions: Instruction[] = [];
  let next = 1;
  outputs.forEach((wire, output) => {
    for (; next <= wire >> 1; next++) {
      const [node, lookup] = [nodes[next], lookups[next]];
      if (lookup) instructions.push({ kind: 'lookup', value: next, ...lookup });
      if (node.op !== 'input') continue;
      const shift = around.shiftOf(node.index);
      if (shift || !around.isSteady(node.index))
        instructions.push({ kind: 'load', value: next, shift });
    }
    const value = wire <= 1 || wire & 1 ? nodes.length + output : wire >> 1;
    if (wire <= 1) instructions.push({ kind: 'lookup', value, leaves: [], table: 255 * wire });
    else if (wire & 1)
      instructions.push({ kind: 'lookup', value, leaves: [wire >> 1], table: NOT });
    instructions.push({ kind: 'store', value, output });
  });
  return instructions;
}

/** Gives the register of the result. One source may be read straight from memory. */
function printLookup(code: Assembler, registers: Registers, { leaves, table }: Lookup): number {
  const { isHeld, isEnding } = registers;
  const source = (leaf: number) => {
    if (!isEnding(leaf)) registers.holding(leaf, leaves);
    return registers.operand(leaf);
  };
  const resultOf = (opcode: VectorOpcode, first: number, second: () => Operand) => {
    registers.spend(leaves);
    const target = registers.spare(leaves);
    code.vector(opcode, target, first, second());
    return target;
  };
  const filled = (bits: number) => code.constant(new Int32Array(code.vectorBytes / 4).fill(bits));

  if (leaves.length === 0) return resultOf(VECTOR.load, 0, () => filled(table && -1));
  if (leaves.length === 1 && table === NOT) {
    return resultOf(VECTOR.xor, registers.holding(leaves[0], leaves), () => filled(-1));
  }
  const pair = leaves.length === 2 ? PAIRS.get(table & 255) : undefined;
  if (pair) {
    const [opcode, swaps = opcode !== VECTOR.notAnd && !isHeld(leaves[0])] = pair;
    const [first, second] = swaps ? leaves.toReversed() : leaves;
    return resultOf(opcode, registers.holding(first, leaves), source(second));
  }

  // A lookup overwrites its first source, which had best be one that is not needed again.
  const rank = (leaf: number) => (isEnding(leaf) ? (isHeld(leaf) ? 0 : 1) : 2);
  const [first, ...others] = leaves.toSorted((a, b) => rank(a) - rank(b));
  const [second = first, third = second] = others.sort(
    (a, b) => Number(isHeld(b)) - Number(isHeld(a)),
  );
  const [middle, last] = [registers.holding(second, leaves), source(third)];
  const own = registers.holding(first, leaves);
  const target = isEnding(first) ? own : registers.copyOf(first, leaves);
  code.vector(
    VECTOR.lookUp,
    target,
    middle,
    last(),
    tableFor([third, second, first], { leaves, table }),
  );
  registers.spend(leaves);
  return target;
}

/** The same function, of the same leaves in another order, in which one may come twice. */
function tableFor(order: readonly number[], { leaves, table }: Lookup): number {
  let reordered = 0;
  for (let bits = 0; bits < 8; bits++) {
    const index = leaves.reduce(
      (all, leaf, k) => all | (((bits >> order.indexOf(leaf)) & 1) << k),
      0,
    );
    reordered |= ((table >> index) & 1) << bits;
  }
  return reordered;
}
