import type { Circuit, Node, Operation } from './gates';

const OPERATORS: Record<Operation, string> = { and: '& ', or: '| ', xor: '^ ', andNot: '& ~' };

/**
 * A circuit as WGSL that works on 32 cells at once: statements, and then an expression for each
 * output. Drivers fuse the gates into three-input instructions by themselves.
 */
export function printWgsl(
  { nodes, outputs }: Circuit,
  input: (index: number) => string,
): { statements: string[]; outputs: string[] } {
  const valueOf = (node: Node): string => {
    if (node.op === 'zero') return '0u';
    return node.op === 'input' ? input(node.index) : `n${node.a} ${OPERATORS[node.op]}n${node.b}`;
  };
  return {
    statements: nodes.map((node, at) => `let n${at} = ${valueOf(node)};`),
    outputs: outputs.map((wire) => `${wire & 1 ? '~' : ''}n${wire >> 1}`),
  };
}
