// Small arrays grow eightfold here, as each allocation costs far more than its bytes.
import { mix } from '../hash';

/** A copy of `array` with room for at least `length` entries, or the same array if it has it. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.max(length, (array.length < 4096 ? 8 : 2) * array.length));
  larger.set(array);
  return larger;
}

/** Records of `width` words, numbered from 1 up. */
export class Records {
  /** Record `id` starts at word `id * width`. Record 0 is all zeros. */
  words: Int32Array;
  count = 0;

  constructor(
    readonly width: number,
    room = 3,
  ) {
    this.words = new Int32Array((room + 1) * width);
  }

  add(source: Int32Array, start: number): number {
    const { width } = this;
    const id = ++this.count;
    const words = (this.words = withRoom(this.words, (id + 1) * width));
    for (let i = 0; i < width; i++) words[id * width + i] = source[start + i];
    return id;
  }

  /** The records, without spare room. */
  trimmed(): Int32Array {
    const length = (this.count + 1) * this.width;
    return length === this.words.length ? this.words : this.words.slice(0, length);
  }
}

/** Records that are all distinct, and found by their content. */
export class Interner extends Records {
  /** Pairs of hash and id, probed linearly. */
  private slots = new Int32Array(32);

  /** The id of the record at `source[start]`. A new one is added, or else reported as 0. */
  idOf(source: Int32Array, start = 0, add = true): number {
    const { width, words, slots } = this;
    let hash = 0;
    for (let i = 0; i < width; i++) hash = mix(hash, source[start + i]);
    hash = mix(hash, 0);

    const mask = slots.length - 2;
    let slot = hash & mask;
    for (let id = slots[slot + 1]; id !== 0; slot = (slot + 2) & mask, id = slots[slot + 1]) {
      if (slots[slot] !== hash) continue;
      let same = 0;
      while (same < width && words[id * width + same] === source[start + same]) same++;
      if (same === width) return id;
    }
    if (!add) return 0;

    const id = this.add(source, start);
    slots[slot] = hash;
    slots[slot + 1] = id;
    if (4 * id > slots.length) this.rehash();
    return id;
  }

  clear(): void {
    this.count = 0;
    if (this.slots.length > 256) this.slots = new Int32Array(256);
    else this.slots.fill(0);
  }

  private rehash(): void {
    const old = this.slots;
    const slots = (this.slots = new Int32Array((old.length < 4096 ? 8 : 2) * old.length));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}

/** A sparse array of `width`-word blocks, indexed by coordinates that are safe integers. */
export class BlockMap {
  /** The coordinate that `id` looks up. */
  readonly key: Float64Array;
  /** Block `id` starts at word `id * width`. */
  blocks: Int32Array = new Int32Array(0);
  private readonly keyWords: Int32Array;
  private readonly index: Interner;
  private view: Float64Array = new Float64Array(0);

  constructor(
    readonly dimensions: number,
    readonly width: number,
  ) {
    this.key = new Float64Array(dimensions);
    this.keyWords = new Int32Array(this.key.buffer);
    this.index = new Interner(2 * dimensions);
  }

  get count(): number {
    return this.index.count;
  }

  /** The coordinates of the blocks, interleaved, after those of a block 0 that does not exist. */
  get coords(): Float64Array {
    const { words } = this.index;
    if (this.view.byteLength !== words.byteLength) this.view = new Float64Array(words.buffer);
    return this.view;
  }

  clear(): void {
    this.blocks.fill(0, 0, (this.count + 1) * this.width);
    this.index.clear();
  }

  /** The block at `key`, or 0 if there is none. */
  find(): number {
    return this.index.idOf(this.keyWords, 0, false);
  }

  /** The block at `key`, which must hold no negative zero. A new block is blank. */
  id(): number {
    const id = this.index.idOf(this.keyWords);
    this.blocks = withRoom(this.blocks, (id + 1) * this.width);
    return id;
  }
}
