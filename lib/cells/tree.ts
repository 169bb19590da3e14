import { LifeError } from '../errors';
import { sameWords } from '../hash';
import { Interner, Records } from './interner';
import type { Leaf } from './leaf';

/**
 * Unbounded space as a cube of side 2^level centred on the origin, halved on every axis down to
 * leaves, with equal parts stored once. An id is 0 for empty space of any size, positive for a
 * node and negative for a leaf. Bit `axis` of a child's corner says whether it is the upper half.
 *
 * A tree is canonical: its root is as small as can be, though above the leaves, and parts are
 * numbered in the order that a depth-first walk finishes them. So equal cells mean equal arrays.
 */
export interface Tree {
  readonly leaf: Leaf;
  readonly level: number;
  readonly root: number;
  /** The children of node `id`, from `id * corners`. */
  readonly nodes: Int32Array;
  /** The cells of leaf `id`, from `-id * words`. */
  readonly leaves: Int32Array;
}

/** Keeps coordinates within the range of a double, and walks within the call stack. */
export const MAX_LEVEL = 1020;

export function checkLevel(level: number): void {
  if (level <= MAX_LEVEL) return;
  throw new LifeError(`The pattern spans 2^${level} cells, past the limit of 2^${MAX_LEVEL}`);
}

export function isBlank(words: Int32Array, start: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (words[start + i] !== 0) return false;
  return true;
}

/** Anything that makes parts of a tree and numbers them, with 0 for empty space. */
interface PartMaker {
  leafFrom(words: Int32Array, start: number): number;
  nodeFrom(children: Int32Array, start: number): number;
}

/** A store that makes each distinct part once, so that equal parts have equal ids. */
export abstract class Nodes implements PartMaker {
  private readonly drafts: Int32Array[] = [];

  constructor(readonly leaf: Leaf) {}

  abstract leafFrom(words: Int32Array, start: number): number;
  abstract nodeFrom(children: Int32Array, start: number): number;
  abstract child(id: number, corner: number): number;

  /** The node whose children `childAt` gives. */
  node(childAt: (corner: number) => number): number {
    const children = this.drafts.pop() ?? new Int32Array(this.leaf.corners);
    for (let corner = 0; corner < children.length; corner++) children[corner] = childAt(corner);
    this.drafts.push(children);
    return this.nodeFrom(children, 0);
  }

  /** A node that is some levels larger, with this one in its centre. */
  padded(id: number, levels: number): number {
    return this.node((outer) => {
      const inward = this.leaf.corners - 1 - outer;
      let part = this.child(id, outer);
      for (let level = 0; level < levels && part !== 0; level++) {
        part = this.node((corner) => (corner === inward ? part : 0));
      }
      return part;
    });
  }

  /** The smallest node above some leaves that has the same centre and cells, and its level. */
  trimmed(root: number, level: number, leaf = this.leaf): [root: number, level: number] {
    const corners = [...Array(this.leaf.corners).keys()];
    const inward = (outer: number) => this.leaf.corners - 1 - outer;
    const isSnug = (part: number, outer: number) =>
      corners.some((corner) => corner !== inward(outer) && this.child(part, corner) !== 0);
    let parts = corners.map((corner) => this.child(root, corner));
    for (; level > leaf.level + 1 && !parts.some(isSnug); level--) {
      parts = parts.map((part, outer) => this.child(part, inward(outer)));
    }
    return [this.node((corner) => parts[corner]), level];
  }
}

/** Where trees are put together. */
export class Forest extends Nodes {
  readonly nodes = new Interner(this.leaf.corners);
  readonly leaves = new Interner(this.leaf.words);

  leafFrom(words: Int32Array, start = 0): number {
    return isBlank(words, start, this.leaf.words) ? 0 : -this.leaves.idOf(words, start);
  }

  nodeFrom(children: Int32Array, start = 0): number {
    return isBlank(children, start, this.leaf.corners) ? 0 : this.nodes.idOf(children, start);
  }

  child(id: number, corner: number): number {
    return this.nodes.words[id * this.leaf.corners + corner];
  }

  /** Copies a tree in, padded to `level`, and gives its root. */
  plant(tree: Tree, level: number): number {
    return this.padded(rebuild(tree, this), level - tree.level);
  }

  /** The canonical tree of a node centred on the origin. */
  tree(node: number, nodeLevel: number): Tree {
    const [root, level] = this.trimmed(node, nodeLevel);
    checkLevel(level);
    const { leaf } = this;
    const [nodes, leaves] = [this.nodes, this.leaves].map(
      ({ width, count }) => new Records(width, count),
    );
    const last = rebuild(
      { leaf, level, root, nodes: this.nodes.words, leaves: this.leaves.words },
      {
        leafFrom: (words, at) => -leaves.add(words, at),
        nodeFrom: (ids, at) => nodes.add(ids, at),
      },
    );
    return { leaf, level, root: last, nodes: nodes.trimmed(), leaves: leaves.trimmed() };
  }
}

/** Makes each part of a tree once, children first, and gives the root. */
export function rebuild({ leaf, level, root, nodes, leaves }: Tree, maker: PartMaker): number {
  const { corners, words } = leaf;
  const madeNodes = new Int32Array(Math.ceil(nodes.length / corners));
  const madeLeaves = new Int32Array(Math.ceil(leaves.length / words));
  const stack = new Int32Array((level + 1) * corners);
  const make = (id: number, top: number): number => {
    if (id === 0) return 0;
    if (id < 0) return (madeLeaves[-id] ||= maker.leafFrom(leaves, -id * words));
    if (madeNodes[id] !== 0) return madeNodes[id];
    for (let corner = 0; corner < corners; corner++) {
      stack[top + corner] = make(nodes[id * corners + corner], top + corners);
    }
    return (madeNodes[id] = maker.nodeFrom(stack, top));
  };
  return make(root, 0);
}

export const sameTree = (a: Tree, b: Tree): boolean =>
  sameWords(a.nodes, b.nodes) && sameWords(a.leaves, b.leaves);

/** A coordinate as counted from the first cell of a tree's root, so that its digits name halves. */
export const fromCorner = ({ level }: Tree, at: bigint): bigint => at + (1n << BigInt(level - 1));

export const digitOf = (value: bigint, place: number): number =>
  Number((value >> BigInt(place)) & 1n);
