/**
 * HashLife's recursion (after Gosper, 1984), for one number of dimensions. A node's `result` is its
 * centre, half as wide, 2^(tag - 1) generations on. A node of depth 0 has leaves for children.
 *
 * Nearly all of HashLife's time is spent waiting for memory, so it works on a batch of nodes at
 * once, a stage at a time. Threads all start at the root. Each marks the nodes that it takes, and
 * leaves marked ones till last, so they spread out without ever waiting for one another.
 */
import { boundedCache } from '../../cache';
import { MAX_LEVEL } from '../../cells/tree';
import { atomic, call, type Code, type Declare, giveBack, i32, lesser } from '../../circuit/wasm';
import { offsetBy, routine, type Routine, walk, when } from '../../circuit/wasm';
import { coordsIn, indexOf } from '../../grid';
import { times } from '../../range';
import type { Law } from '../../rule/law';
import { AFTER_TABLE, ANSWER, CONTENT, EXPONENT, FIND, LEAF, NODE } from './hash-table';
import { requestBytes, SINK, type TableLayout, tableRoutines } from './hash-table';
import { windowRoutines } from './kernel';
import { KernelCopies } from './threaded-kernel';
import { nodeWindow, type Window } from './window';
import { any, setWord, word, wordsAt, ZERO } from './words';

const [GENERATION, STEP_WINDOW, RESULTS, BATCH] = [0, 1, 2, 3].map((i) => AFTER_TABLE + i);

/** The tag of a node that a thread has taken. */
export const TAKEN = -1;
/** About how many parts a batch has. */
const BATCH_PARTS = 144;
/** Deeper nodes are few, and go one by one, which keeps the stack small. */
const BATCHED_DEPTHS = 16;

export interface HashLayout extends TableLayout {
  readonly window: Window;
  readonly corners: number;
  /** The most nodes in a batch. */
  readonly batch: number;
  /** The recursion keeps every node that it holds on this stack, for the collector to see. */
  readonly stack: number;
  /** The most of the stack that a node of some depth needs. */
  stackBytes(depth: number): number;
}

const cached = boundedCache<KernelCopies<HashLayout>>(16);

/** Exports the routines of the table, and `result(node, depth)`. */
export const hashKernel = (law: Law): KernelCopies<HashLayout> =>
  cached(law.key, () => {
    const [window, corners, parts] = [nodeWindow(law), 2 ** law.dimensions, 3 ** law.dimensions];
    const contentWords = [corners, window.cube.words];
    const recordBytes = [4 * (corners + 2), Math.max(16, 4 * window.cube.words)];
    const batch = Math.ceil(BATCH_PARTS / parts);
    const stackBytes = (depth: number) =>
      4 * (1 + 2 * (parts + corners)) * (2 + depth + Math.min(depth, BATCHED_DEPTHS) * batch);
    return new KernelCopies((scratch, isShared) => {
      scratch.reserve(Math.max(...recordBytes));
      const [shared, own] = [scratch.reserve(128) - scratch.origin, scratch.reserve(64)];
      const requests = scratch.reserve(batch * parts * (4 * CONTENT + Math.max(...recordBytes)));
      const stack = scratch.reserve(stackBytes(MAX_LEVEL + 4));
      const table = { contentWords, recordBytes, shared, own, requests, isShared };
      const layout = { ...table, window, corners, batch, stack, stackBytes };
      const result = routine('result', 2, (_, node, depth) => [
        setWord(i32.const(stack), 0, node.get),
        call(RESULTS, i32.const(stack), i32.const(stack + 4), depth.get),
      ]);
      const routines = [...tableRoutines(layout), ...windowRoutines(window, scratch, GENERATION)];
      return { layout, routines: [...routines, results(layout), stepBatch(layout), result] };
    });
  });

/** The tag of a result that is as far on as the node's size allows. */
const fullTag = ({ window }: HashLayout, depth: Code) =>
  offsetBy(depth, Math.log2(window.stride) + 1);

/** Gives a result to each node of a list that is on top of the stack, and puts those after the list. */
function results(layout: HashLayout): Routine {
  const { corners, shared, isShared } = layout;
  return routine('results', 3, (declare, first, end, depth) => {
    const [at, node, tag, held, top, full, hasSkipped] = times(7, () => declare('i32'));
    const flush = [call(BATCH, end.get, top.get, depth.get, tag.get), top.set(end.get)];
    const take = [
      setWord(node.get, corners + 1, i32.const(TAKEN)),
      setWord(top.get, 0, node.get),
      top.set(offsetBy(top.get, 4)),
      when(i32.eq(top.get, full.get), flush),
    ];
    const eachNode = (...body: Code[]) =>
      walk(at, first.get, end.get, 4, node.set(word(at.get, 0)), body);
    const sweep = (...ifUnknown: Code[]) => [
      top.set(end.get),
      eachNode(
        held.set((isShared ? atomic.load : i32.load)(node.get, 4 * (corners + 1))),
        when(i32.select(i32.ne(held.get, tag.get), ZERO, node.get), ifUnknown),
      ),
      when(i32.ne(top.get, end.get), flush),
    ];
    const isBatched = i32.ltU(depth.get, i32.const(BATCHED_DEPTHS));
    const isTaken = i32.eq(held.get, i32.const(TAKEN));
    return [
      tag.set(lesser(fullTag(layout, depth.get), offsetBy(word(i32.const(shared), EXPONENT), 1))),
      full.set(i32.add(end.get, i32.select(i32.const(4 * layout.batch), i32.const(4), isBatched))),
      sweep(hasSkipped.set(i32.or(hasSkipped.get, isTaken)), when(i32.eqz(isTaken), take)),
      when(hasSkipped.get, sweep(take)),
      eachNode(setWord(i32.add(at.get, i32.sub(end.get, first.get)), 0, word(node.get, corners))),
    ];
  });
}

/** Code that lists requests, and then has them answered. */
function requester(layout: HashLayout, declare: Declare) {
  const next = declare('i32');
  const ask = (kind: number, answer: Code, fill: Code) => [
    setWord(next.get, ANSWER, answer),
    fill,
    next.set(offsetBy(next.get, requestBytes(layout, kind))),
  ];
  return {
    node: (answer: Code, children: Code[]) =>
      ask(
        NODE,
        answer,
        children.map((child, i) => setWord(next.get, CONTENT + i, child)),
      ),
    /** The centre of a node of depth 0, some generations on. */
    leaf: (answer: Code, node: Code, generations: Code) =>
      ask(
        LEAF,
        answer,
        call(STEP_WINDOW, node, ZERO, offsetBy(next.get, 4 * CONTENT), generations),
      ),
    answered: (kind: number, ...listing: Code[]) => [
      next.set(i32.const(layout.requests)),
      listing,
      call(FIND + kind, next.get),
    ],
  };
}

/**
 * Works out the results of the nodes on top of the stack. A node's 4^n grandchildren make 3^n
 * overlapping parts; their results make 2^n quarters; and the results of those are the children of
 * its own. For less than a full step, the first round only takes the centres of the parts.
 */
function stepBatch(layout: HashLayout): Routine {
  const { window, corners, own, isShared } = layout;
  const cube = (side: number) => Array<number>(window.law.dimensions).fill(side);
  const [halves, thirds] = [coordsIn(cube(2)), coordsIn(cube(3))];
  const around = (at: number[]) => halves.map((by) => at.map((each, axis) => each + by[axis]));
  const cornerOf = (at: number[], shift: number) =>
    at.reduce((corner, each, axis) => corner | (((each >> shift) & 1) << axis), 0);

  return routine('batch', 4, (declare, first, parts, depth, tag) => {
    const [at, node, from, to, halfway, quarters, done] = times(7, () => declare('i32'));
    const ask = requester(layout, declare);
    const eachIn = (start: Code, end: Code, ...body: Code[]) =>
      walk(at, start, end, 4, node.set(word(at.get, 0)), body);
    const eachNode = (...body: Code[]) => eachIn(first.get, parts.get, body);
    /** In a list with so many entries for each node: where those of the node at `place` start. */
    const among = (list: Code, entries: number, place = at.get) =>
      i32.add(list, i32.mul(i32.sub(place, first.get), i32.const(entries)));
    const grandchild = (place: number[]) =>
      word(word(node.get, cornerOf(place, 1)), cornerOf(place, 0));
    const [result, below] = [offsetBy(node.get, 4 * corners), offsetBy(depth.get, -1)];
    const finish = eachNode(
      (isShared ? atomic.store : i32.store)(node.get, tag.get, 4 * (corners + 1)),
    );

    const glance = any(wordsAt(node.get, corners).map((leaf) => word(leaf, 0)));
    const generations = i32.shl(i32.const(1), offsetBy(tag.get, -1));
    const stepLeaves = [
      eachNode(setWord(i32.const(own), SINK, glance)),
      ask.answered(LEAF, eachNode(ask.leaf(result, node.get, generations))),
    ];
    const findParts = eachNode(
      to.set(among(parts.get, thirds.length)),
      thirds.map((place, i) =>
        place.includes(1)
          ? ask.node(offsetBy(to.get, 4 * i), around(place).map(grandchild))
          : setWord(to.get, i, word(node.get, cornerOf(place, 1))),
      ),
    );
    const centre = i32.add(at.get, i32.sub(halfway.get, parts.get));
    const inner = halves.map((_, corner) => word(word(node.get, corner), corners - 1 - corner));
    const eachPart = (body: Code) => eachIn(parts.get, halfway.get, body);
    const findCentres = [
      when(i32.eqz(below), ask.answered(LEAF, eachPart(ask.leaf(centre, node.get, ZERO)))),
      when(below, ask.answered(NODE, eachPart(ask.node(centre, inner)))),
    ];
    const findQuarters = eachNode(
      from.set(among(halfway.get, thirds.length)),
      to.set(among(quarters.get, corners)),
      halves.map((place, i) => {
        const children = around(place).map((part) => word(from.get, indexOf(part, cube(3))));
        return ask.node(offsetBy(to.get, 4 * i), children);
      }),
    );
    const findResults = eachNode(
      from.set(among(done.get, corners)),
      ask.node(result, wordsAt(from.get, corners)),
    );
    const isFull = i32.eq(tag.get, fullTag(layout, depth.get));
    return [
      when(i32.eqz(depth.get), stepLeaves, giveBack(finish)),
      halfway.set(among(parts.get, thirds.length, parts.get)),
      quarters.set(among(halfway.get, thirds.length, parts.get)),
      done.set(among(quarters.get, corners, parts.get)),
      ask.answered(NODE, findParts),
      when(isFull, call(RESULTS, parts.get, halfway.get, below)),
      when(i32.eqz(isFull), findCentres),
      ask.answered(NODE, findQuarters),
      call(RESULTS, quarters.get, done.get, below),
      ask.answered(NODE, findResults),
      finish,
    ];
  });
}
