import type { Circuit, Node, Wire } from './gates';
import { type Code, type Declare, type Local, v128 } from './wasm';

export const ZERO = v128.const(Array<number>(16).fill(0));

/**
 * A circuit as SIMD code that works on 128 cells at once. Each input is fetched when first needed
 * and each output handed over as soon as it is known, so outputs must not overwrite inputs that
 * later outputs need.
 */
export function printWasm(
  { nodes, outputs }: Circuit,
  declare: Declare,
  input: (index: number) => Code,
  output: (index: number, value: Code) => Code,
): Code {
  const locals: Local[] = [];
  const valueOf = (node: Node): Code => {
    if (node.op === 'zero') return ZERO;
    return node.op === 'input'
      ? input(node.index)
      : v128[node.op](locals[node.a].get, locals[node.b].get);
  };
  return outputs.map((wire: Wire, index) => {
    const code: Code[] = [];
    for (const node of nodes.slice(locals.length, (wire >> 1) + 1)) {
      const local = declare('v128');
      code.push(local.set(valueOf(node)));
      locals.push(local);
    }
    const value = locals[wire >> 1].get;
    return [code, output(index, wire & 1 ? v128.not(value) : value)];
  });
}
