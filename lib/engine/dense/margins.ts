import { type Loop, nest } from '../../circuit/loops';
import { ZERO } from '../../circuit/print-wasm';
import { type Code, type Declare, i32, i64x2, i8x16, type Local, v128 } from '../../circuit/wasm';
import { VECTOR_BYTES } from '../../circuit/wasm';
import { type Gather, gathersOf, SEAM_WORDS } from '../halo';
import type { Block } from '../layout';
import type { Plan } from './plan';

/**
 * Fills a block's margins along one axis, and so also the corners that it has with the axes before
 * it. With `rows`, `pointer` is moved along the block's last axis, and only so many are filled.
 */
export function fillMargins(
  declare: Declare,
  plan: Plan,
  block: Block,
  axis: number,
  pointer: Code,
  rows?: Local,
): Code {
  const { spans, margins, strides, planes } = block;
  const gathers = gathersOf(plan.grid, plan.layout, axis, margins[axis]);
  if (gathers.length === 0) return [];
  const loops: Loop[] = [{ count: planes, strides: [VECTOR_BYTES] }];
  let skipped = 0;
  for (const [other, span] of spans.entries()) {
    const count = other < axis ? span + 2 * margins[other] : (rows ?? span);
    if (other !== axis) loops.push({ count, strides: [strides[other] * VECTOR_BYTES] });
    if (other > axis) skipped += margins[other] * strides[other];
  }
  const offsetOf = (position: number) =>
    (skipped + (margins[axis] + position) * strides[axis]) * VECTOR_BYTES;
  return nest(declare, loops, [pointer], ([at]) =>
    gathers.map((gather) =>
      v128.store(
        at,
        gathered(gather, (position) => v128.load(at, offsetOf(position))),
        offsetOf(gather.to),
      ),
    ),
  );
}

/** Lanes that one load can deliver: bytes are picked, then all bits move by the same few places. */
interface ByteMove {
  readonly position: number;
  readonly shift: number;
  readonly picks: (number | undefined)[];
  readonly mask: number[];
}

function gathered({ sources }: Gather, load: (position: number) => Code): Code {
  const moves: ByteMove[] = [];
  sources.forEach((source, lane) => {
    if (!source) return;
    const [byte, pick, shift] = [lane >> 3, source.lane >> 3, (lane & 7) - (source.lane & 7)];
    let move = moves.find(
      (move) =>
        move.position === source.position &&
        move.shift === shift &&
        (move.picks[byte] ?? pick) === pick,
    );
    if (!move)
      moves.push(
        (move = { position: source.position, shift, picks: [], mask: Array<number>(16).fill(0) }),
      );
    move.picks[byte] = pick;
    move.mask[byte] |= 1 << (lane & 7);
  });

  // Spare lanes may hold anything, so one move that feeds every lane in use needs no mask.
  const isWhole = moves.length === 1 && sources.every(Boolean);
  const values = moves.map(({ position, shift, picks, mask }) => {
    let value = load(position);
    const swizzles = picks.some((pick, byte) => pick !== byte);
    // A pick of 0x80 gives a zero byte.
    if (swizzles)
      value = i8x16.swizzle(value, v128.const(mask.map((_, byte) => picks[byte] ?? 0x80)));
    if (shift !== 0)
      value = (shift > 0 ? i64x2.shl : i64x2.shrU)(value, i32.const(Math.abs(shift)));
    const isClean = isWhole || (swizzles && mask.every((bits) => bits === 0 || bits === 255));
    return isClean ? value : v128.and(value, v128.const(mask));
  });
  return values.length > 0 ? values.reduce((a, b) => v128.or(a, b)) : ZERO;
}

/** Applies `count` seams, which lie at `table`, to the block at `pointer`. */
export function joinSeams(declare: Declare, pointer: Code, table: number, count: number): Code {
  if (count === 0) return [];
  const to = declare('i32');
  return nest(declare, [{ count, strides: [SEAM_WORDS * 4] }], [i32.const(table)], ([seam]) => {
    const wordAt = (field: number) =>
      i32.add(pointer, i32.mul(i32.load(seam, field * 4), i32.const(4)));
    const bits = i32.and(i32.rotl(i32.load(wordAt(1)), i32.load(seam, 8)), i32.load(seam, 12));
    return [to.set(wordAt(0)), i32.store(to.get, i32.or(i32.load(to.get), bits))];
  });
}
