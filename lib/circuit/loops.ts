import { type Code, type Declare, doWhile, i32, type Local, when } from './wasm';

/** One loop of a nest: how often it runs, and the bytes by which it moves each pointer. */
export interface Loop {
  readonly count: number | Local;
  readonly strides: readonly number[];
  /** Positions that one turn covers. The last turn steps back, so as to end with the range. */
  readonly tile?: number;
}

/** `repeated` is how many of a turn's positions the turn before it has covered already. */
type Body = (pointers: Code[], repeated: Code) => Code;

export const plus = (pointer: Code, bytes: number): Code =>
  bytes === 0 ? pointer : i32.add(pointer, i32.const(bytes));

/** Runs the body at every position. The first loop is the innermost. */
export function nest(declare: Declare, loops: readonly Loop[], pointers: Code[], body: Body): Code {
  const [outer, ...inner] = merged(loops).reverse();
  if (!outer) return body(pointers, i32.const(0));
  const rest: Body =
    inner.length > 0 ? (moved) => nest(declare, inner.toReversed(), moved, body) : body;
  const { count, strides, tile = 1 } = outer;
  if (count === tile) return rest(pointers, i32.const(0));

  const [left, repeated] = [declare('i32'), declare('i32')];
  const moving = pointers.map(() => declare('i32'));
  const move = (bytes: (stride: number) => Code) =>
    moving.map((pointer, i) => pointer.set(i32.add(pointer.get, bytes(strides[i]))));
  const stepBack = when(
    i32.ltU(left.get, i32.const(tile)),
    repeated.set(i32.sub(i32.const(tile), left.get)),
    move((stride) => i32.mul(repeated.get, i32.const(-stride))),
    left.set(i32.const(tile)),
  );
  const isEven = tile === 1 || (typeof count === 'number' && count % tile === 0);
  return [
    left.set(typeof count === 'number' ? i32.const(count) : count.get),
    repeated.set(i32.const(0)),
    moving.map((pointer, i) => pointer.set(pointers[i])),
    doWhile(
      [
        isEven ? [] : stepBack,
        rest(
          moving.map(({ get }) => get),
          isEven ? i32.const(0) : repeated.get,
        ),
        move((stride) => i32.const(stride * tile)),
        left.set(plus(left.get, -tile)),
      ],
      left.get,
    ),
  ];
}

/** Two loops that walk on where the other stops are one longer loop. */
function merged(loops: readonly Loop[]): Loop[] {
  return loops.reduce<Loop[]>((kept, loop) => {
    const inner = kept.at(-1);
    const { count, strides, tile = 1 } = loop;
    const innerCount = inner?.count;
    if (!inner || typeof count !== 'number' || typeof innerCount !== 'number')
      return [...kept, loop];
    const joins =
      tile === 1 &&
      (inner.tile ?? 1) === 1 &&
      strides.every((stride, i) => stride === inner.strides[i] * innerCount);
    return joins ? kept.with(-1, { ...inner, count: count * innerCount }) : [...kept, loop];
  }, []);
}
