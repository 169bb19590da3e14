import { perObject } from '../../cache';
import { assemble, doWhile, i32, instantiate, moveOn, routine, v128 } from '../../circuit/wasm';
import { VECTOR_BYTES } from '../../circuit/wasm';
import type { Arena } from './arena';

/** Whether two stretches of memory differ. */
type Differs = (a: number, b: number, bytes: number) => number;

export const differsIn = perObject((arena: Arena): Differs => {
  const module = assemble([{ ...printed(), returns: true }], { shared: arena.shared });
  return instantiate(module, arena.memory).differs;
});

const printed = () =>
  routine('differs', 3, (declare, a, b, bytes) => {
    const [any, end] = [declare('v128'), declare('i32')];
    const onward = [a, b].map((at) => moveOn(at, VECTOR_BYTES));
    return [
      end.set(i32.add(a.get, bytes.get)),
      doWhile(
        [any.set(v128.or(any.get, v128.xor(v128.load(a.get), v128.load(b.get)))), onward],
        i32.ltU(a.get, end.get),
      ),
      v128.anyTrue(any.get),
    ];
  });
