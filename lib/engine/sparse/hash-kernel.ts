/**
 * HashLife's inner loops (after Gosper, 1984), unrolled for one number of dimensions. A node or
 * leaf is known by the address of its record, and empty space of any size by 0, where zeros lie.
 *
 *   leaf   next | hash | cells ...
 *   node   next | hash | children ... | result | tag
 *
 * `next` chains a bucket of the hash table, or the free records. `result` is the node's centre,
 * half as wide, 2^(tag - 1) generations on. A node of depth 0 has leaves for children.
 */
import { boundedCache } from '../../cache';
import { MAX_LEVEL } from '../../cells/tree';
import { assemble, call, type Code, doWhile, giveBack, i32 } from '../../circuit/wasm';
import { type Routine, routine, when } from '../../circuit/wasm';
import { coordsIn, indexOf } from '../../grid';
import { SCATTER } from '../../hash';
import type { Law } from '../../rule/law';
import { windowRoutines } from './kernel';
import { Statics } from './statics';
import { nodeWindow, type Window } from './window';

/** The words of a record. */
export const [NEXT, HASH, CONTENT] = [0, 1, 2];
/** The kinds of record. */
export const [NODE, LEAF] = [0, 1];
/** Words that the kernel and its store share. `FREE + kind` heads the free records of a kind. */
export const [FREE, TABLE, SHIFT, EXPONENT] = [0, 2, 3, 4];

const [REFILL, GENERATION, STEP_WINDOW, FIND_NODE, FIND_LEAF, CENTRE, RESULT] = Array(7).keys();

interface Addresses {
  readonly window: Window;
  readonly corners: number;
  readonly statics: Statics;
  /** The address of the shared words. */
  readonly shared: number;
  /** The address of the cells that `findLeaf` looks up. */
  readonly draft: number;
  /** The recursion keeps all that it holds in a frame for each depth, for the collector to see. */
  readonly frames: number;
  readonly frameBytes: number;
}

/** Exports `findNode(...children)`, `findLeaf()` and `result(node, depth)`; imports `refill`. */
export interface HashKernel extends Addresses {
  readonly module: WebAssembly.Module;
}

const cached = boundedCache<HashKernel>(16);

export const hashKernel = (law: Law): HashKernel =>
  cached(law.key, () => {
    const [window, corners, statics] = [nodeWindow(law), 2 ** law.dimensions, new Statics()];
    const frameBytes = 8 * (3 ** law.dimensions + corners);
    statics.reserve(4 * (CONTENT + corners + 2 + window.cube.words));
    const [shared, draft] = [statics.reserve(64), statics.reserve(4 * window.cube.words)];
    const frames = statics.reserve((MAX_LEVEL + 4) * frameBytes);
    const layout = { window, corners, statics, shared, draft, frames, frameBytes };
    const withValues = [finder(layout, NODE), finder(layout, LEAF), centre(layout), result(layout)];
    const routines = [
      ...windowRoutines(window, statics, GENERATION),
      ...withValues.map((each) => ({ ...each, returns: true })),
    ];
    return { ...layout, module: assemble(routines, { callbacks: 1 }) };
  });

const ZERO = i32.const(0);
const TO_CONTENT = i32.const(4 * CONTENT);
const word = (record: Code, index: number) => i32.load(record, 4 * index);
const setWord = (record: Code, index: number, value: Code) => i32.store(record, value, 4 * index);
const child = (node: Code, corner: number) => word(node, CONTENT + corner);
const any = (values: Code[]) => values.reduce((a, b) => i32.or(a, b));
const lesser = (a: Code, b: Code) => i32.select(a, b, i32.ltU(a, b));

/** Gives the one record that has this content, making it if there is none. */
function finder({ window, corners, shared, draft }: Addresses, kind: number): Routine {
  const isNode = kind === NODE;
  return routine(isNode ? 'findNode' : 'findLeaf', isNode ? corners : 0, (declare, ...children) => {
    const content = isNode
      ? children.map(({ get }) => get)
      : Array.from({ length: window.cube.words }, (_, i) => word(i32.const(draft), i));
    const [hash, record, bucket] = [declare('i32'), declare('i32'), declare('i32')];
    const state = i32.const(shared);
    const findBucket = bucket.set(
      i32.add(word(state, TABLE), i32.shl(i32.shrU(hash.get, word(state, SHIFT)), i32.const(2))),
    );
    const mix = (value: Code) => hash.set(i32.mul(i32.xor(hash.get, value), i32.const(SCATTER)));
    const fold = hash.set(i32.xor(hash.get, i32.shrU(hash.get, i32.const(15))));
    const isAlike = i32.eq(word(record.get, HASH), hash.get);
    const differs = any(content.map((value, i) => i32.xor(value, child(record.get, i))));
    return [
      when(i32.eqz(any(content)), giveBack(ZERO)),
      // Addresses have no high bits to speak of, but cells do, and a product never moves them down.
      content.map((value) => [mix(value), isNode ? [] : fold]),
      isNode ? fold : [],
      mix(ZERO),
      // The low bits tell the kinds apart, since a leaf's cells may spell a node's children.
      hash.set(i32.or(i32.and(hash.get, i32.const(~3)), i32.const(1 + kind))),
      findBucket,
      record.set(word(bucket.get, 0)),
      when(
        record.get,
        doWhile(
          [
            when(isAlike, when(i32.eqz(differs), giveBack(record.get))),
            record.set(word(record.get, NEXT)),
          ],
          record.get,
        ),
      ),
      when(i32.eqz(word(state, FREE + kind)), call(REFILL, i32.const(kind)), findBucket),
      record.set(word(state, FREE + kind)),
      setWord(state, FREE + kind, word(record.get, NEXT)),
      setWord(record.get, NEXT, word(bucket.get, 0)),
      setWord(bucket.get, 0, record.get),
      setWord(record.get, HASH, hash.get),
      content.map((value, i) => setWord(record.get, CONTENT + i, value)),
      isNode ? [0, 1].map((i) => setWord(record.get, CONTENT + corners + i, ZERO)) : [],
      record.get,
    ];
  });
}

/** The leaf at the centre of a node of depth 0, some generations on. */
const steppedLeaf = ({ draft }: Addresses, node: Code, generations: Code): Code => [
  call(STEP_WINDOW, i32.add(node, TO_CONTENT), TO_CONTENT, i32.const(draft), generations),
  call(FIND_LEAF),
];

const centre = (layout: Addresses): Routine =>
  routine('centre', 2, (_, node, depth) => {
    const inner = Array.from({ length: layout.corners }, (_, corner) =>
      child(child(node.get, corner), layout.corners - 1 - corner),
    );
    return [
      when(i32.eqz(node.get), giveBack(ZERO)),
      when(i32.eqz(depth.get), giveBack(steppedLeaf(layout, node.get, ZERO))),
      call(FIND_NODE, ...inner),
    ];
  });

/**
 * Works out a node's result: as far on as its size allows, or 2^EXPONENT if that is less. Its 4^n
 * grandchildren make 3^n overlapping parts; their results make 2^n more; and the results of those
 * are the children of its own. For less than a full step, the first round only takes centres.
 */
function result(layout: Addresses): Routine {
  const { window, corners, shared, frames, frameBytes } = layout;
  const cube = (side: number) => Array<number>(window.law.dimensions).fill(side);
  const [halves, thirds] = [coordsIn(cube(2)), coordsIn(cube(3))];
  const around = (at: number[]) => halves.map((by) => at.map((each, axis) => each + by[axis]));
  const cornerOf = (at: number[], shift: number) =>
    indexOf(
      at.map((i) => (i >> shift) & 1),
      cube(2),
    );
  const [RESULT_WORD, TAG] = [CONTENT + corners, CONTENT + corners + 1];
  const [PARTS, HALFWAY] = [0, thirds.length];
  const [QUARTERS, DONE] = [2 * thirds.length, 2 * thirds.length + corners];

  return routine('result', 2, (declare, node, depth) => {
    const [frame, tag, innerTag, part, value] = Array.from({ length: 5 }, () => declare('i32'));
    const slot = (index: number) => word(frame.get, index);
    const fullTag = i32.add(depth.get, i32.const(Math.log2(window.stride) + 1));
    const below = i32.sub(depth.get, i32.const(1));
    const partAt = (at: number[]): Code =>
      at.every((each) => each !== 1)
        ? child(node.get, cornerOf(at, 1))
        : call(
            FIND_NODE,
            ...around(at).map((to) => child(child(node.get, cornerOf(to, 1)), cornerOf(to, 0))),
          );
    const resultOf = (from: number, to: number): Code => [
      part.set(slot(from)),
      value.set(word(part.get, RESULT_WORD)),
      when(
        part.get,
        when(i32.ne(word(part.get, TAG), innerTag.get), value.set(call(RESULT, part.get, below))),
      ),
      setWord(frame.get, to, value.get),
    ];
    const remember = (found: Code): Code => [
      value.set(found),
      setWord(node.get, RESULT_WORD, value.get),
      setWord(node.get, TAG, tag.get),
      giveBack(value.get),
    ];
    const lastGenerations = i32.shl(i32.const(1), i32.sub(tag.get, i32.const(1)));
    return [
      tag.set(lesser(fullTag, i32.add(word(i32.const(shared), EXPONENT), i32.const(1)))),
      when(i32.eqz(depth.get), remember(steppedLeaf(layout, node.get, lastGenerations))),
      innerTag.set(lesser(tag.get, i32.sub(fullTag, i32.const(1)))),
      frame.set(i32.add(i32.const(frames), i32.mul(depth.get, i32.const(frameBytes)))),
      // All of a round's look-ups come first, so that their waits for memory overlap.
      thirds.map((at, i) => setWord(frame.get, PARTS + i, partAt(at))),
      when(
        i32.eq(tag.get, fullTag),
        thirds.map((_, i) => resultOf(PARTS + i, HALFWAY + i)),
      ),
      when(
        i32.ne(tag.get, fullTag),
        thirds.map((_, i) => setWord(frame.get, HALFWAY + i, call(CENTRE, slot(PARTS + i), below))),
      ),
      halves.map((at, i) => {
        const children = around(at).map((to) => slot(HALFWAY + indexOf(to, cube(3))));
        return setWord(frame.get, QUARTERS + i, call(FIND_NODE, ...children));
      }),
      halves.map((_, i) => resultOf(QUARTERS + i, DONE + i)),
      remember(call(FIND_NODE, ...halves.map((_, i) => slot(DONE + i)))),
    ];
  });
}
