import type { Circuit } from './gates';
import { type Lookup, lookupsOf } from './lookups';

/** A circuit as WGSL that works on 32 cells at once: statements, then each output's expression. */
export function printWgsl(
  circuit: Circuit,
  input: (index: number) => string,
): { statements: string[]; outputs: string[] } {
  const lookups = lookupsOf(circuit);
  const statements = circuit.nodes.flatMap((node, at) => {
    if (node.op === 'zero') return `let n${at} = 0u;`;
    if (node.op === 'input') return `let n${at} = ${input(node.index)};`;
    return lookups[at] ? `let n${at} = ${expressionOf(lookups[at])};` : [];
  });
  return {
    statements,
    outputs: circuit.outputs.map((wire) => `${wire & 1 ? '~' : ''}n${wire >> 1}`),
  };
}

/**
 * A driver fuses an expression of three values into one instruction only if none of its parts is
 * used elsewhere, so each is spelt afresh, by cases of its first leaf.
 */
function expressionOf({ leaves: [leaf, ...leaves], table }: Lookup): string {
  if (leaf === undefined) return table & 1 ? ONES : ZEROS;
  const [clear, set] = [0, 1].map((bit) =>
    [0, 1, 2, 3].reduce((rest, i) => rest | (((table >> (2 * i + bit)) & 1) << i), 0),
  );
  const [name, ifClear, ifSet] = [
    `n${leaf}`,
    ...[clear, set].map((table) => expressionOf({ leaves, table })),
  ];
  if (ifClear === ifSet) return ifClear;
  if (ifClear === ZEROS) return ifSet === ONES ? name : `(${name} & ${ifSet})`;
  if (ifSet === ZEROS) return ifClear === ONES ? `~${name}` : `(~${name} & ${ifClear})`;
  if (ifSet === ONES) return `(${name} | ${ifClear})`;
  if (ifClear === ONES) return `(~${name} | ${ifSet})`;
  const isFlipped = (~(clear ^ set) & (2 ** (2 ** leaves.length) - 1)) === 0;
  return isFlipped ? `(${name} ^ ${ifClear})` : `((${name} & ${ifSet}) | (~${name} & ${ifClear}))`;
}

const [ZEROS, ONES] = ['0u', '~0u'];
