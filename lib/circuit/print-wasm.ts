import { type Circuit, isGate, type Node } from './gates';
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
  // A function may have only so many locals, so each is used again once its value is spent.
  const uses = new Int32Array(nodes.length);
  for (const node of nodes) if (isGate(node)) for (const at of [node.a, node.b]) uses[at]++;
  for (const wire of outputs) uses[wire >> 1]++;
  const [locals, free]: Local[][] = [[], []];
  const use = (at: number): Code => {
    if (--uses[at] === 0) free.push(locals[at]);
    return locals[at].get;
  };
  const valueOf = (node: Node): Code => {
    if (node.op === 'zero') return ZERO;
    return node.op === 'input' ? input(node.index) : v128[node.op](use(node.a), use(node.b));
  };
  return outputs.map((wire, index) => {
    const code = nodes.slice(locals.length, (wire >> 1) + 1).map((node) => {
      const [value, local] = [valueOf(node), free.pop() ?? declare('v128')];
      locals.push(local);
      return local.set(value);
    });
    const value = use(wire >> 1);
    return [code, output(index, wire & 1 ? v128.not(value) : value)];
  });
}
