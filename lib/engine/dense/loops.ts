import { type Code, type Declare, doWhile, i32, type Local } from '../../circuit/wasm';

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

  const [done, start] = [declare('i32'), declare('i32')];
  const moving = pointers.map(() => declare('i32'));
  const total = typeof count === 'number' ? i32.const(count) : count.get;
  const lastStart = plus(total, -tile);
  const isEven = tile === 1 || (typeof count === 'number' && count % tile === 0);
  const moved = moving.map(({ get }) => get);
  const turn = isEven
    ? [
        rest(moved, i32.const(0)),
        moving.map((pointer, i) => pointer.set(plus(pointer.get, strides[i] * tile))),
      ]
    : [
        start.set(i32.select(done.get, lastStart, i32.ltU(done.get, lastStart))),
        moving.map((pointer, i) =>
          pointer.set(i32.add(pointers[i], i32.mul(start.get, i32.const(strides[i])))),
        ),
        rest(moved, i32.sub(done.get, start.get)),
      ];
  return [
    done.set(i32.const(0)),
    moving.map((pointer, i) => pointer.set(pointers[i])),
    doWhile([turn, done.set(plus(done.get, tile))], i32.ltU(done.get, total)),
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
