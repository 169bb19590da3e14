/**
 * Steps a box whose every cell is a vector, with a lane for each soup. The box is counted in the
 * soups' own coordinates. Its rim lies just inside a margin that stays dead, and a lane with a cell on
 * the rim has outgrown it. An axis on which all soups have a mirror keeps only the upper half,
 * and there the lower margin is a reflection:
 *
 *     whole     margin rim . . s o u p . . rim margin
 *     folded             reflection | u p . . rim margin
 */
import { add } from '../../circuit/adder';
import { FALSE, Gates, type Wire } from '../../circuit/gates';
import type { Access, BufferName, Pass, Stage } from '../../circuit/pass';
import { type Address, nest, plus, procedure, type Program } from '../../circuit/program';
import type { Statement } from '../../circuit/program';
import { dot, stridesOf, volume } from '../../grid';

/** The bits of a lane's count. */
export const COUNT_BITS = 23;

/** The cells from `from` up to `to`, along one axis. */
type Stretch = readonly [from: number, to: number];

export interface BoxAxis {
  readonly cells: Stretch;
  /** If it is folded, a cell's coordinate and its reflection's add up to this. */
  readonly mirror: number | undefined;
}

export class BoxLayout {
  /** In cells, margins included. */
  readonly strides: readonly number[];
  readonly bytes: number;
  private readonly sides: readonly number[];

  constructor(
    readonly axes: readonly BoxAxis[],
    readonly radius: number,
    readonly planes: number,
    readonly vectorBytes: number,
  ) {
    this.sides = axes.map(({ cells: [from, to] }) => to - from + 2 * radius);
    this.strides = stridesOf(this.sides);
    this.bytes = volume(this.sides) * planes * vectorBytes;
  }

  /** How many cells into the box a cell lies. */
  indexOf(cell: readonly number[]): number {
    let index = 0;
    for (let axis = 0; axis < this.axes.length; axis++) {
      index += (cell[axis] - this.axes[axis].cells[0] + this.radius) * this.strides[axis];
    }
    return index;
  }

  get inside(): Stretch[] {
    return this.axes.map(({ cells }) => cells);
  }

  get withMargins(): Stretch[] {
    return this.inside.map(([from, to]) => [from - this.radius, to + this.radius]);
  }
}

/** Each stage has a slice of scratch, across the last axis. */
export const scratchBytesOf = (stages: readonly Stage[], box: BoxLayout): number =>
  stages.reduce((sum, { planes }) => sum + planes, 0) * box.strides.at(-1)! * box.vectorBytes;

/**
 * `reflect(cells)` fills the reflections, and then `step(cells, next, scratch)` takes a generation.
 * `watch(cells, onRim)` marks the lanes that are on the rim, and `count(cells, counts)` adds up.
 * `skim(cells, lines)` marks, in the first cell of each line along the first axis, the lanes in that line.
 */
export function boxProgram(
  stages: readonly Stage[],
  box: BoxLayout,
): Program<'reflect' | 'step' | 'watch' | 'count' | 'skim'> {
  const routines = {
    reflect: procedure(1, (cells) => reflections(box, cells)),
    step: procedure(3, (...starts) => generation(stages, box, starts)),
    watch: procedure(2, (...starts) => rimsOf(box).flatMap((rim) => watch(box, rim, starts))),
    count: procedure(2, (...starts) => count(box, starts)),
    skim: procedure(2, (...starts) => skim(box, starts)),
  };
  return { vectorBytes: box.vectorBytes, routines };
}

/** Loops over a region. Each pointer is to a box with so many planes; with none, it stays put. */
function overRegion(
  box: BoxLayout,
  region: readonly Stretch[],
  pointers: readonly (readonly [start: Address, planes: number])[],
  body: (pointers: readonly Address[]) => Statement[],
): Statement[] {
  const cellBytes = pointers.map(([, planes]) => planes * box.vectorBytes);
  const first = box.indexOf(region.map(([from]) => from));
  return nest(
    region.map(([from, to], axis) => ({
      count: to - from,
      strides: cellBytes.map((bytes) => bytes * box.strides[axis]),
    })),
    pointers.map(([start], i) => plus(start, first * cellBytes[i])),
    body,
  );
}

function generation(stages: readonly Stage[], box: BoxLayout, starts: Address[]): Statement[] {
  const { planes, vectorBytes, strides } = box;
  const last = strides.length - 1;
  const sliceBytes = strides[last] * vectorBytes;
  const [from, to] = box.inside[last];
  const slices = { count: to - from, strides: [planes * sliceBytes, planes * sliceBytes, 0] };
  const firsts = starts.map((start, i) => plus(start, slices.strides[i] * box.radius));
  const [firstSlice] = box.withMargins[last];

  return nest([slices], firsts, ([cells, next, scratch]) => {
    let [input, output] = [[cells, planes] as const, scratch];
    return stages.flatMap((stage) => {
      const buffers = {
        input,
        output: [output, stage.planes],
        cells: [cells, planes],
        next: [next, planes],
      } as const;
      // Later stages read neighbours along the lower axes, so there the margins are counted too.
      const region = box.inside
        .map((stretch, axis) => (axis < stage.axes[0] ? box.withMargins[axis] : stretch))
        .with(last, [firstSlice, firstSlice + 1]);
      [input, output] = [buffers.output, plus(output, stage.planes * sliceBytes)];
      return stage
        .passes(strides.map(() => 1))
        .flatMap((pass) => sweep(box, region, buffers, pass));
    });
  });
}

function sweep(
  box: BoxLayout,
  region: readonly Stretch[],
  buffers: Record<BufferName, readonly [Address, number]>,
  { circuit, reads, writes }: Pass,
): Statement[] {
  const used = [...new Set([...reads, ...writes].map(({ buffer }) => buffer))];
  const starts = used.map((buffer) => buffers[buffer]);
  return overRegion(box, region, starts, (pointers) => {
    const addressOf = ({ buffer, at, plane }: Access) =>
      plus(
        pointers[used.indexOf(buffer)],
        (dot(at, box.strides) * buffers[buffer][1] + plane) * box.vectorBytes,
      );
    return [
      { kind: 'compute', circuit, reads: reads.map(addressOf), writes: writes.map(addressOf) },
    ];
  });
}

function reflections(box: BoxLayout, cells: Address): Statement[] {
  const { planes, vectorBytes, radius } = box;
  const gates = new Gates();
  const circuit = gates.circuit(Array.from({ length: planes }, () => gates.input()));
  return box.axes.flatMap(({ cells: [first], mirror }, axis) =>
    Array.from({ length: mirror === undefined ? 0 : radius }, (_, depth) => {
      const at = first - 1 - depth;
      const apart = (mirror! - 2 * at) * box.strides[axis] * planes * vectorBytes;
      const region = box.withMargins.with(axis, [at, at + 1]);
      return overRegion(box, region, [[cells, planes]], ([cell]) => {
        const writes = Array.from({ length: planes }, (_, plane) =>
          plus(cell, plane * vectorBytes),
        );
        return [{ kind: 'compute', circuit, reads: writes.map((to) => plus(to, apart)), writes }];
      });
    }).flat(),
  );
}

const rimsOf = ({ axes, inside, radius }: BoxLayout): Stretch[][] =>
  axes.flatMap(({ cells: [from, to], mirror }, axis) =>
    (mirror === undefined ? [from, to - radius] : [to - radius]).map((start) =>
      inside.with(axis, [start, start + radius]),
    ),
  );

const anyOf = (gates: Gates, wires: readonly Wire[]): Wire =>
  wires.reduce((a, b) => gates.or(a, b), FALSE);

const watch = (box: BoxLayout, rim: readonly Stretch[], [cells, onRim]: Address[]): Statement[] =>
  overLines(box, rim, cells, { at: onRim, vectors: 1 }, (gates, before, live) => [
    anyOf(gates, [...before, ...live]),
  ]);

const skim = (box: BoxLayout, [cells, lines]: Address[]): Statement[] =>
  overLines(box, box.inside, cells, { at: lines, vectors: 1, eachAlong: 0 }, (gates, _, live) => [
    anyOf(gates, live),
  ]);

/** A cell counts twice for each mirror that it lies beside and not on. */
function count(box: BoxLayout, [cells, counts]: Address[]): Statement[] {
  let regions = [{ region: [] as Stretch[], doublings: 0 }];
  for (const { cells, mirror } of box.axes) {
    const [from, to] = cells;
    const beside = mirror === 2 * from ? from + 1 : from;
    regions = regions.flatMap(({ region, doublings }) => [
      ...(beside > from ? [{ region: [...region, [from, beside] as const], doublings }] : []),
      {
        region: [...region, [beside, to] as const],
        doublings: doublings + Number(mirror !== undefined),
      },
    ]);
  }
  return regions.flatMap(({ region, doublings }) => {
    const bits = COUNT_BITS - doublings;
    const total = { at: plus(counts, doublings * box.vectorBytes), vectors: bits };
    return overLines(box, region, cells, total, (gates, before, live) => {
      const sums = [
        { bits: before, max: 2 ** bits - 1 - live.length },
        ...live.map((bit) => ({ bits: [bit], max: 1 })),
      ];
      return add(gates, sums, 2 ** bits).bits;
    });
  });
}

/** Some vectors that all lines share; or a box that has them for each line along an axis. */
interface Total {
  readonly at: Address;
  readonly vectors: number;
  readonly eachAlong?: number;
}

/** Folds the live cells of a region into a total, by lines along its longest side unless told. */
function overLines(
  box: BoxLayout,
  region: readonly Stretch[],
  cells: Address,
  { at, vectors, eachAlong }: Total,
  combine: (gates: Gates, before: Wire[], live: Wire[]) => readonly Wire[],
): Statement[] {
  const { planes, vectorBytes, strides } = box;
  const lengths = region.map(([from, to]) => to - from);
  const axis = eachAlong ?? lengths.indexOf(Math.max(...lengths));
  const starts = region.with(axis, [region[axis][0], region[axis][0] + 1]);
  return overRegion(
    box,
    starts,
    [
      [cells, planes],
      [at, eachAlong === undefined ? 0 : planes],
    ],
    ([line, total]) => {
      const gates = new Gates();
      const reads: Address[] = [];
      const read = (first: Address, count: number) =>
        Array.from(
          { length: count },
          (_, i) => (reads.push(plus(first, i * vectorBytes)), gates.input()),
        );
      const before = read(total, vectors);
      const live = Array.from({ length: lengths[axis] }, (_, i) =>
        anyOf(gates, read(plus(line, i * strides[axis] * planes * vectorBytes), planes)),
      );
      const circuit = gates.circuit(combine(gates, before, live));
      return [{ kind: 'compute', circuit, reads, writes: reads.slice(0, vectors) }];
    },
  );
}
