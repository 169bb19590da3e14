import { lowestBit } from '../../cells/planes';
import type { Stage } from '../../circuit/pass';
import { stagesOf } from '../../circuit/stages';
import { newMemory, PAGE_BYTES } from '../../circuit/wasm';
import { coordsIn, volume } from '../../grid';
import { type Law, planesOf } from '../../rule/law';
import { radiusOf } from '../../stencil';
import { type BoxAxis, BoxLayout, boxProgram, COUNT_BITS, scratchBytesOf } from './box-program';
import type { Cohort, Orbits } from './cohort';
import { runnable, widestVector } from './runnable';

/** The least room around a soup, in radii, that is worth having. More than the most crowds the cache. */
const [LEAST_ROOM, MOST_ROOM] = [2, 6];
/** A box has at most this many vectors, and this many cells along an axis. */
const MAX_VECTORS = 2 ** 16;
const MAX_SIDE = 64;
/** A live cell on tiles takes about as long as 16 cells of a box in 3D, and 32 times that for each further axis. */
const cellsPerLiveCell = (dimensions: number): number => 16 * 32 ** (dimensions - 3);

/** Soups in a box, a lane each: for those that mostly stay small, as they do above 2D. */
export class BoxCohort implements Cohort {
  readonly pace = 1;
  readonly capacity: number;
  private readonly words: Int32Array;
  private readonly routines;
  /** The addresses of the lanes that have been on the rim, and that were before the last generation. */
  private readonly onRim = 0;
  private readonly lost: number;
  private readonly counts: number;
  private readonly scratch: number;
  private now: number;
  private next: number;
  private isSkimmed = false;
  /** The words of each orbit's cells in a box. */
  private readonly orbits: number[][];
  /** The first word of each line of the box along its first axis, and its other coordinates. */
  private readonly lines: { readonly word: number; readonly at: readonly number[] }[];

  /** Undefined if soups of this shape leave no room. All must be symmetric on the `mirrored` axes. */
  static of(
    law: Law,
    shape: readonly number[],
    orbits: Orbits,
    mirrored: readonly number[],
  ): BoxCohort | undefined {
    const [radius, planes] = [radiusOf(law.neighbourhood), planesOf(law)];
    for (let room = MOST_ROOM * radius; room >= LEAST_ROOM * radius; room--) {
      const axes = shape.map((side, axis): BoxAxis =>
        mirrored.includes(axis)
          ? { cells: [side >> 1, side + room], mirror: side - 1 }
          : { cells: [-room, side + room], mirror: undefined },
      );
      const sides = axes.map(({ cells: [from, to] }) => to - from);
      if (volume(sides) * planes > MAX_VECTORS || Math.max(...sides) > MAX_SIDE) continue;
      const stages = stagesOf(law);
      const isPlain = ({ passes }: Stage) =>
        passes(shape.map(() => 1)).every(({ rounds }) => !rounds);
      if (!stages.every(isPlain)) return undefined;
      return new BoxCohort(stages, new BoxLayout(axes, radius, planes, widestVector()), orbits);
    }
    return undefined;
  }

  private constructor(
    stages: readonly Stage[],
    private readonly box: BoxLayout,
    orbits: Orbits,
  ) {
    const { vectorBytes, bytes, inside } = box;
    this.capacity = 8 * vectorBytes;
    [this.lost, this.counts] = [vectorBytes, 2 * vectorBytes];
    this.now = this.counts + COUNT_BITS * vectorBytes;
    this.next = this.now + bytes;
    this.scratch = this.next + bytes;
    const end = this.scratch + scratchBytesOf(stages, box);
    const memory = newMemory({ initial: Math.ceil(end / PAGE_BYTES) });
    this.words = new Int32Array(memory.buffer);
    this.routines = runnable(boxProgram(stages, box), memory, end, (routines) => {
      routines.reflect(this.now);
      routines.step(this.now, this.next, this.scratch);
      routines.watch(this.next, this.onRim);
      routines.count(this.next, this.counts);
      routines.skim(this.next, this.now);
    });
    this.orbits = orbits.map((cells) =>
      cells
        .filter((cell) => inside.every(([from], axis) => cell[axis] >= from))
        .map((cell) => this.wordOf(cell)),
    );
    this.lines = coordsIn(inside.map(([from, to], axis) => (axis > 0 ? to - from : 1))).map(
      (line) => {
        const at = line.map((along, axis) => along + inside[axis][0]);
        return { word: this.wordOf(at), at: at.slice(1) };
      },
    );
  }

  load(soups: readonly Uint32Array[]): void {
    const { words, orbits } = this;
    words.fill(0);
    for (let lane = 0; lane < soups.length; lane++) {
      const bits = soups[lane];
      const first = (this.now >> 2) + (lane >> 5);
      for (let word = 0; word < bits.length; word++) {
        for (let left = bits[word] | 0; left !== 0; left &= left - 1) {
          const cells = orbits[32 * word + lowestBit(left)];
          for (let i = 0; i < cells.length; i++) words[first + cells[i]] |= 1 << lane;
        }
      }
    }
  }

  step(generations: number): void {
    const { words, onRim, lost, counts } = this;
    const { reflect, step, watch, count } = this.routines;
    for (let generation = 0; generation < generations; generation++) {
      words.copyWithin(lost / 4, onRim / 4, lost / 4);
      reflect(this.now);
      step(this.now, this.next, this.scratch);
      [this.now, this.next] = [this.next, this.now];
      watch(this.now, onRim);
    }
    words.fill(0, counts / 4, (counts + COUNT_BITS * this.box.vectorBytes) / 4);
    count(this.now, counts);
    this.isSkimmed = false;
  }

  roomOf(lane: number): 'enough' | 'none' | 'lost' {
    if (this.numberAt(this.lost >> 2, 1, lane)) return 'lost';
    return this.numberAt(this.onRim >> 2, 1, lane) ? 'none' : 'enough';
  }

  population(lane: number): number {
    return this.numberAt(this.counts >> 2, COUNT_BITS, lane);
  }

  cells(lane: number): number[][] {
    const { words, lines, now, next } = this;
    const { axes, planes, vectorBytes } = this.box;
    // The box for the next generation is free until the next step.
    if (!this.isSkimmed) this.routines.skim(now, next);
    this.isSkimmed = true;
    const [from, to] = axes[0].cells;
    const cells: number[][] = [];
    for (let line = 0; line < lines.length; line++) {
      const { word, at } = lines[line];
      if (((words[(next >> 2) + word + (lane >> 5)] >> lane) & 1) === 0) continue;
      for (
        let x = from, cell = (now >> 2) + word;
        x < to;
        x++, cell += (planes * vectorBytes) >> 2
      ) {
        const state = this.numberAt(cell, planes, lane);
        if (state !== 0) cells.push([x, ...at, state]);
      }
    }
    axes.forEach(({ mirror }, axis) => {
      if (mirror === undefined) return;
      for (const cell of cells.filter((cell) => 2 * cell[axis] !== mirror)) {
        cells.push(cell.with(axis, mirror - cell[axis]));
      }
    });
    return cells.sort((a, b) => {
      let axis = 0;
      while (a[axis] === b[axis] && axis < axes.length) axis++;
      return a[axis] - b[axis];
    });
  }

  drop(): void {}

  paysFor(population: number): boolean {
    const { axes, bytes, planes, vectorBytes } = this.box;
    return population * cellsPerLiveCell(axes.length) >= bytes / planes / vectorBytes;
  }

  private wordOf(cell: readonly number[]): number {
    const { box } = this;
    return (box.indexOf(cell) * box.planes * box.vectorBytes) >> 2;
  }

  /** A lane's bits of some vectors in a row, lowest first. */
  private numberAt(firstWord: number, vectors: number, lane: number): number {
    const apart = this.box.vectorBytes >> 2;
    let value = 0;
    for (let bit = 0, word = firstWord + (lane >> 5); bit < vectors; bit++, word += apart) {
      value |= ((this.words[word] >> lane) & 1) << bit;
    }
    return value;
  }
}
