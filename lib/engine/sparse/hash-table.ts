/**
 * How HashLife makes each distinct node and leaf once. A record is known by its address, and empty
 * space of any size by 0, where zeros lie. Records are made one after another, in chunks:
 *
 *     chunk   kind | record | record | ... | zeros
 *     leaf    cells ...
 *     node    children ... | result | tag
 *
 * A table, probed linearly from a bucket of four slots, finds them. Each slot holds an address, and in
 * the bits that no address needs a stamp, which is part of the hash. Records are asked for many at a time, so that the waits for memory overlap:
 *
 *     request   where to put the answer | stamp | slot | children or cells ...
 */
import { atomic, call, type Code, doWhile, giveBack, i32, i32x4, i64 } from '../../circuit/wasm';
import { type Local, type Routine, routine, v128, walk, when, zeroFill } from '../../circuit/wasm';
import { mix, SCATTER } from '../../hash';
import { times } from '../../range';
import { any, setWord, word, wordsAt, ZERO } from './words';

export const [NODE, LEAF] = [0, 1];
export const CHUNK_BYTES = 2 ** 16;
export const HEADER_BYTES = 32;

/** The words of a request. */
export const [ANSWER, STAMP, SLOT, CONTENT] = [0, 1, 2, 3];
/** Words that all threads read. */
export const [TABLE, TABLE_END, BUCKETS, ADDRESS_BITS, EXPONENT, LIMIT] = [0, 1, 2, 3, 4, 5];
/** The next chunk to be taken, which must lie below `LIMIT`. It has a line of the cache to itself. */
export const TOP = 16;
/** Each thread's words. For each kind, where its next record goes, and how many more fit there. */
export const [CURSOR, ROOM] = [0, 2];
/** Takes words that are read only to bring them into the cache. */
export const SINK = 4;

/** The positions of routines in the module. */
export const [CHECKPOINT, TAKE_CHUNK, FIND, AFTER_TABLE] = [0, 1, 2, 6];

export interface TableLayout {
  /** By kind: the words that say what a record is, and the bytes that it takes. */
  readonly contentWords: readonly number[];
  readonly recordBytes: readonly number[];
  /** The addresses of the shared words, of this thread's, and of its first request. */
  readonly shared: number;
  readonly own: number;
  readonly requests: number;
  readonly isShared: boolean;
}

export const recordsInChunk = (bytes: number) => Math.floor((CHUNK_BYTES - HEADER_BYTES) / bytes);
export const requestBytes = ({ contentWords }: TableLayout, kind: number) =>
  4 * (CONTENT + contentWords[kind]);

/** For each kind, `find0(end)` answers the requests up to an address; `enter0(chunk)` fills a table. */
export const tableRoutines = (layout: TableLayout): Routine[] => [
  takeChunk(layout),
  ...[finder, enterer].flatMap((print) => [print(layout, NODE), print(layout, LEAF)]),
];

/** A sum of long products, none of which waits for another. */
function hashOf(content: Code[], sum: Local): Code {
  const products = content.map((value, i) =>
    i64.mul(i64.extend(value), i64.const(mix(mix(SCATTER, i), 0) | 1)),
  );
  const folded = i32.wrap(i64.xor(sum.get, i64.shrU(sum.get, i64.const(29))));
  return [sum.set(products.reduce((a, b) => i64.add(a, b))), i32.mul(folded, i32.const(SCATTER))];
}

/** Code for the arithmetic of slots. */
function slotsOf({ shared }: TableLayout) {
  const state = (index: number) => word(i32.const(shared), index);
  const highHalf = (a: Code, b: Code) =>
    i32.wrap(i64.shrU(i64.mul(i64.extend(a), i64.extend(b)), i64.const(32)));
  const hashBits = i32.xor(state(ADDRESS_BITS), i32.const(-2));
  return {
    home: (hash: Code) =>
      i32.add(state(TABLE), i32.shl(highHalf(hash, state(BUCKETS)), i32.const(4))),
    onward: (slot: Local) => [
      slot.set(i32.add(slot.get, i32.const(4))),
      when(i32.eq(slot.get, state(TABLE_END)), slot.set(state(TABLE))),
    ],
    /** Its lowest bit tells the kinds apart, since a leaf's cells may spell a node's children. */
    stamp: (hash: Code, kind: number) =>
      i32.or(i32.and(i32.rotl(hash, i32.const(26)), hashBits), i32.const(kind)),
    /** The first slot of a bucket that is empty or has this stamp, or else the slot after it. */
    likeliest: (bucket: Code, stamp: Code, slots: Local) => {
      const stamps = v128.andNot(slots.get, i32x4.splat(state(ADDRESS_BITS)));
      const fits = v128.or(
        i32x4.eq(stamps, i32x4.splat(stamp)),
        i32x4.eq(slots.get, i32x4.splat(ZERO)),
      );
      const skipped = i32.ctz(i32.or(i32x4.bitmask(fits), i32.const(16)));
      return [slots.set(v128.load(bucket)), i32.add(bucket, i32.shl(skipped, i32.const(2)))];
    },
    /** Whether a slot's content, less a stamp, is a bare address. */
    isAddress: (rest: Code) => i32.eq(i32.and(rest, state(ADDRESS_BITS)), rest),
  };
}

/** Answers each request with the one record that has its content, making it if there is none. */
function finder(layout: TableLayout, kind: number): Routine {
  const { contentWords, recordBytes, requests, isShared } = layout;
  const { home, onward, stamp, likeliest, isAddress } = slotsOf(layout);
  return routine(`find${kind}`, 1, (declare, end) => {
    const [request, slot, held, stamped, record, sink, hash] = [...Array(7)].map(() =>
      declare('i32'),
    );
    const eachRequest = (...body: Code[]) =>
      walk(request, i32.const(requests), end.get, requestBytes(layout, kind), body);
    const own = i32.const(layout.own);
    const recall = [slot.set(word(request.get, SLOT)), stamped.set(word(request.get, STAMP))];
    const content = wordsAt(request.get, contentWords[kind], CONTENT);
    const differs = any(content.map((value, i) => i32.xor(value, word(record.get, i))));
    const glanceAt = (address: Code) => sink.set(i32.or(sink.get, word(address, 0)));
    const entry = i32.or(record.get, stamped.get);
    const keep = [
      setWord(own, CURSOR + kind, i32.add(record.get, i32.const(recordBytes[kind]))),
      setWord(own, ROOM + kind, i32.sub(word(own, ROOM + kind), i32.const(1))),
    ];
    const make = [
      record.set(word(own, CURSOR + kind)),
      content.map((value, i) => setWord(record.get, i, value)),
      isShared
        ? [
            held.set(atomic.compareExchange(slot.get, ZERO, entry)),
            when(i32.eqz(held.get), keep),
            // Another thread took the slot first, perhaps for this very content.
            when(held.get, zeroFill(record.get, i32.const(recordBytes[kind]))),
          ]
        : [setWord(slot.get, 0, entry), keep],
    ];
    // It leaves `held` at 0 once `record` is the answer.
    const probe = [
      held.set(isShared ? atomic.load(slot.get) : word(slot.get, 0)),
      when(i32.eqz(held.get), make),
      when(
        held.get,
        record.set(i32.xor(held.get, stamped.get)),
        when(isAddress(record.get), held.set(differs)),
        onward(slot),
      ),
    ];
    const isFull = i32.eqz(word(own, ROOM + kind));
    return [
      // Two sweeps with no branches bring the slots, and the records that they name, into the cache.
      eachRequest(
        hash.set(hashOf(content, declare('i64'))),
        setWord(request.get, STAMP, stamp(hash.get, kind)),
        slot.set(home(hash.get)),
        setWord(request.get, SLOT, slot.get),
        glanceAt(slot.get),
      ),
      eachRequest(
        recall,
        slot.set(likeliest(slot.get, stamped.get, declare('v128'))),
        setWord(request.get, SLOT, slot.get),
        record.set(i32.xor(word(slot.get, 0), stamped.get)),
        glanceAt(i32.select(record.get, ZERO, isAddress(record.get))),
      ),
      setWord(own, SINK, sink.get),
      eachRequest(
        record.set(ZERO),
        when(
          any(content),
          when(isFull, doWhile(call(TAKE_CHUNK, i32.const(kind)), isFull)),
          recall,
          doWhile(probe, held.get),
        ),
        setWord(word(request.get, ANSWER), 0, record.get),
      ),
    ];
  });
}

function takeChunk({ shared, own, recordBytes }: TableLayout): Routine {
  return routine('takeChunk', 1, (declare, kind) => {
    const chunk = declare('i32');
    const ofKind = i32.add(i32.const(own), i32.shl(kind.get, i32.const(2)));
    const [nodes, leaves] = recordBytes.map((bytes) => i32.const(recordsInChunk(bytes)));
    return [
      chunk.set(atomic.add(i32.const(shared + 4 * TOP), i32.const(CHUNK_BYTES))),
      when(
        i32.eqz(i32.ltU(chunk.get, word(i32.const(shared), LIMIT))),
        giveBack(call(CHECKPOINT, i32.const(1))),
      ),
      zeroFill(chunk.get, i32.const(CHUNK_BYTES)),
      setWord(chunk.get, 0, kind.get),
      setWord(ofKind, CURSOR, i32.add(chunk.get, i32.const(HEADER_BYTES))),
      setWord(ofKind, ROOM, i32.select(leaves, nodes, kind.get)),
      call(CHECKPOINT, ZERO),
    ];
  });
}

/** Enters the records of a chunk in a table that has none of them. */
function enterer(layout: TableLayout, kind: number): Routine {
  const { home, onward, stamp } = slotsOf(layout);
  const bytes = layout.recordBytes[kind];
  return routine(`enter${kind}`, 1, (declare, chunk) => {
    const [record, hash, slot, sink] = times(4, () => declare('i32'));
    const content = wordsAt(record.get, layout.contentWords[kind]);
    const first = i32.add(chunk.get, i32.const(HEADER_BYTES));
    const end = i32.add(first, i32.const(bytes * recordsInChunk(bytes)));
    const findHome = [hash.set(hashOf(content, declare('i64'))), slot.set(home(hash.get))];
    const eachSlot = (...body: Code[]) => walk(record, first, end, bytes, findHome, body);
    const isTaken = word(slot.get, 0);
    return [
      eachSlot(sink.set(i32.or(sink.get, isTaken))),
      setWord(i32.const(layout.own), SINK, sink.get),
      eachSlot(
        when(
          any(content),
          when(isTaken, doWhile(onward(slot), isTaken)),
          setWord(slot.get, 0, i32.or(record.get, stamp(hash.get, kind))),
        ),
      ),
    ];
  });
}
