import fc from 'fast-check';
import { List, Set } from 'immutable';
import {
  Board,
  catalogue,
  createBoard,
  createPattern,
  gameFactory,
  LifeError,
  parseRule,
  Pattern,
  toSet,
} from '../lib';
import { coordsOf, land, moore } from './oracle';
import { cellOf, kept, mapOf, moved, sorted, spaces } from './space/sets';

const RUNS = { numRuns: 120 };
const expectCells = (space, map) => expect(sorted(mapOf(space))).toEqual(sorted(map));
const within =
  ({ min, max }) =>
  (cell) =>
    cell.every((at, axis) => at >= min[axis] && at <= max[axis]);
const numbers = (reach) =>
  fc.array(fc.integer({ min: -reach, max: reach }), { minLength: 10, maxLength: 10 });

/** Where the edges send a coordinate of a space. */
function landing({ grid, extent }, cell) {
  if (!grid) return cell;
  const onGrid = land(
    cell.map((at, axis) => at - extent.min[axis]),
    grid.shape,
    grid.edges,
  );
  return onGrid?.map((at, axis) => at + extent.min[axis]);
}

describe('as plain sets do', () => {
  it('lists, counts, bounds and finds its cells', () => {
    const property = fc.property(spaces(), ([{ space, map, box }]) => {
      const cells = [...map.keys()].map(cellOf);
      const corner = (pick) => box.min.map((_, axis) => pick(...cells.map((cell) => cell[axis])));
      expect([...mapOf(space)]).toEqual([...map]);
      expect([...space.coords()]).toEqual(cells.flat());
      expect([space.population, space.exact.population]).toEqual([map.size, BigInt(map.size)]);
      expect(space.bounds).toEqual(
        map.size ? { min: corner(Math.min), max: corner(Math.max) } : undefined,
      );
      expect(space.get(box.max)).toBe(map.get(`${box.max}`) ?? 0);
      expectCells(space.set(box.min), new Map(map).set(`${box.min}`, 1));
      expectCells(
        space.set(box.max, 0),
        kept(map, (_, key) => key !== `${box.max}`),
      );
      expect(toSet(space).equals(Set(cells.map((cell) => List(cell))))).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  it('combines with another space, of either kind', () => {
    const property = fc.property(spaces(2), fc.boolean(), ([a, b], crosses) => {
      const { rule, dimensions } = a.space;
      const listed = { alive: b.space.alive(), states: b.space.states(), rule };
      const other = crosses ? createPattern({ ...listed, dimensions }) : b.space;
      const [onlyA, onlyB] = [
        kept(a.map, (_, key) => !b.map.has(key)),
        kept(b.map, (_, key) => !a.map.has(key)),
      ];
      for (const [result, map] of [
        [a.space.union(other), new Map([...a.map, ...b.map])],
        [a.space.intersect(other), kept(a.map, (_, key) => b.map.has(key))],
        [a.space.subtract(other), onlyA],
        [a.space.xor(other), new Map([...onlyA, ...onlyB])],
        [createPattern({ ...listed, dimensions }).subtract(a.space), onlyB],
      ]) {
        expectCells(result, map);
      }
      expect(a.space.xor(other).xor(other).union(a.space).equals(a.space)).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  it('reflects, permutes and rotates', () => {
    const property = fc.property(spaces(), numbers(50), ([{ space, map }], draws) => {
      const axes = [...Array(space.dimensions).keys()];
      const order = axes.toSorted((a, b) => draws[a] - draws[b]);
      const [a, b] = order;
      const flipped = (at, axis) =>
        (space.grid ? space.extent.min[axis] + space.extent.max[axis] : 0) - at;
      expectCells(
        space.reflect(a),
        moved(map, (cell) => cell.with(a, flipped(cell[a], a))),
      );
      expectCells(
        space.permute(order),
        moved(map, (cell) => order.map((axis) => cell[axis])),
      );
      expect(space.permute(order).grid?.shape).toEqual(
        space.grid && order.map((axis) => space.grid.shape[axis]),
      );
      if (b === undefined) return;
      expectCells(
        space.rotate(a, b),
        moved(map, (cell) => cell.with(b, cell[a]).with(a, flipped(cell[b], b))),
      );
      expect(space.rotate(a, b).rotate(b, a).equals(space)).toBe(true);
    });
    fc.assert(property, RUNS);
  });

  it('translates, on a board across its edges', () => {
    const kinds = ['board', 'board', 'unbounded'];
    const property = fc.property(
      spaces(1, { kinds }),
      fc.oneof(numbers(3), numbers(150)),
      ([{ space, map }], draws) => {
        const by = draws.slice(0, space.dimensions);
        const move = (cell) =>
          landing(
            space,
            cell.map((at, axis) => at + by[axis]),
          );
        const result = mapOf(space.translate(by));
        expect([...result.keys()].sort()).toEqual([...moved(map, move).keys()].sort());
        // Where an edge folds two cells into one, it has the state of either.
        const arrivals = Set([...map].map(([key, state]) => `${move(cellOf(key))}=${state}`));
        expect(sorted(result).filter((entry) => !arrivals.has(entry))).toEqual([]);
      },
    );
    fc.assert(property, { numRuns: 400 });
  });

  it('crops, slices and samples', () => {
    const property = fc.property(
      spaces(),
      numbers(9),
      fc.constantFrom(1, 2, 8, 64),
      ([{ space, map, box }], draws, scale) => {
        const min = box.min.map((at, axis) => at + (draws[axis] % 3));
        const max = box.max.map((at, axis) => Math.max(min[axis], at + (draws[5 + axis] % 3)));
        expectCells(space.crop({ min, max }), kept(map, within({ min, max })));

        const origin = min.map((at) => Math.floor(at / scale) * scale);
        const shape = max.map((at, axis) => Math.floor((at - origin[axis]) / scale) + 1);
        const blockOf = (key) =>
          `${cellOf(key).map((at, axis) => Math.floor((at - origin[axis]) / scale))}`;
        const groups = Set(map).groupBy(([key]) => blockOf(key));
        const statesIn = coordsOf(shape).map((block) =>
          [...(groups.get(`${block}`) ?? [])].map(([, state]) => state),
        );
        const { states, populations } = space.blocks({ origin, shape, scale });
        expect([...populations]).toEqual(statesIn.map(({ length }) => length));
        for (const frame of [states, space.sample({ origin, shape, scale })]) {
          expect(
            statesIn.every((some, i) => (some.length ? some.includes(frame[i]) : frame[i] === 0)),
          ).toBe(true);
        }

        if (space.dimensions === 1) return;
        const axis = Math.abs(draws[0]) % space.dimensions;
        const at = Math.max(box.min[axis], box.max[axis] - Math.abs(draws[1]));
        const layer = moved(map, (cell) => cell[axis] === at && cell.toSpliced(axis, 1));
        expectCells(space.slice(axis, at), layer);
        expect(space.slice(axis, at).grid?.shape).toEqual(space.grid?.shape.toSpliced(axis, 1));
      },
    );
    fc.assert(property, RUNS);
  });

  it('parts into the groups that its neighbourhood and edges join', () => {
    const stencils = [
      (dimensions) => moore(dimensions),
      (dimensions) =>
        moore(dimensions).filter((offset) => offset.filter(Boolean).length === dimensions),
      (dimensions) =>
        [2, -3].map((x) =>
          Array(dimensions)
            .fill(x > 0 ? 0 : 1)
            .with(0, x),
        ),
    ];
    const property = fc.property(
      spaces(1, { cells: 120 }),
      fc.constantFrom(...stencils),
      ([given], stencil) => {
        const offsets = stencil(given.space.dimensions);
        const space = given.space.withRule({
          birth: [1],
          neighbourhood: offsets,
          states: given.space.rule.states,
        });
        const groupOf = new Map([...given.map.keys()].map((key) => [key, [key]]));
        for (const key of given.map.keys()) {
          for (const offset of offsets) {
            const near = `${landing(
              space,
              cellOf(key).map((at, axis) => at + offset[axis]),
            )}`;
            if (!groupOf.has(near) || groupOf.get(near) === groupOf.get(key)) continue;
            const joined = [...groupOf.get(key), ...groupOf.get(near)];
            for (const member of joined) groupOf.set(member, joined);
          }
        }
        const groups = [...new globalThis.Set(groupOf.values())].map((keys) =>
          kept(given.map, (_, key) => keys.includes(key)),
        );
        expect(space.components().map(mapOf).map(sorted)).toEqual(groups.map(sorted));
        const whole = space
          .components()
          .reduce((all, part) => all.union(part), space.subtract(space));
        expect(whole.equals(space)).toBe(true);
      },
    );
    fc.assert(property, RUNS);
  });

  it('comes back whole from JSON', () => {
    const property = fc.property(spaces(), ([{ space }]) => {
      const later = space.step(2);
      const create = space instanceof Board ? createBoard : createPattern;
      expect(create(JSON.parse(JSON.stringify(later)))).toStrictEqual(later);
    });
    fc.assert(property, { numRuns: 40 });
  });
});

it('combines and moves boards that an engine still holds', () => {
  const start = createBoard({ shape: [300, 211], random: { seed: 1 } });
  const [a, b] = [start.step(50), start.set(0, 1 - start.get(0)).step(50)];
  const damage = a.xor(b);
  const [cellsA, cellsB] = [a.cells(), b.cells()];
  const expected = createBoard({
    shape: start.shape,
    cells: cellsA.map((cell, i) => cell ^ cellsB[i]),
  });
  expect(damage.population).toBe(expected.population);
  expect(damage.population).toBeGreaterThan(0);
  expect(damage.step(20).equals(expected.step(20))).toBe(true);
  expect(
    a
      .translate([7, -(10n ** 30n)])
      .step(9)
      .equals(a.step(9).translate([7, -(10n ** 30n)])),
  ).toBe(true);
});

it('works far past 2^53, through JSON too', () => {
  const far = catalogue('r-pentomino')
    .withNotes({ name: 'Far' })
    .step(2n ** 70n);
  const copy = createPattern(JSON.parse(JSON.stringify(far)));
  expect(copy).toStrictEqual(far);
  expect([copy.name, copy.exact.generation]).toEqual(['Far', 2n ** 70n]);
  const east = { min: [2n ** 60n, -Infinity], max: [Infinity, Infinity] };
  expect(far.crop(east).population % 5).toBe(0);
  expect(far.subtract(far.crop(east)).population + far.crop(east).population).toBe(116);
  expect(far.set([2n ** 99n, 0]).get([2n ** 99n, 0])).toBe(1);
});

it('keeps a tube and its notes through JSON', () => {
  const tube = catalogue('glider').withRule('B3/S23:T0,9').step(30);
  expect(createPattern(JSON.parse(JSON.stringify(tube)))).toStrictEqual(tube);
});

describe.each([
  ['board', createBoard({ size: 40, pattern: 'r-pentomino' })],
  ['pattern', catalogue('r-pentomino')],
])('a series from a %s', (_, start) => {
  it('starts with the space itself, and ends within the generations asked for', () => {
    expect([...start.trajectory(7, { every: 3 })]).toEqual([start, start.step(3), start.step(6)]);
    expect([...start.populations(4)]).toEqual([5, 6, 7, 9, 8]);
    expect(start.populations(5, { every: 2 })).toEqual(Float64Array.of(5, 7, 8));
  });

  it('is lazy, and may be endless', () => {
    const [first, second] = start.trajectory();
    expect([first, second]).toEqual([start, start.step()]);
  });

  it('steps for a time, and the slices add up to the whole step', () => {
    let [now, slices] = [start, 0];
    for (; now.generation < 3000; slices++) now = now.stepFor(0, 3000 - now.generation);
    expect(slices).toBeGreaterThan(1);
    expect(now).toEqual(start.step(3000));
  });
});

it('starts a game from a board', () => {
  const board = createBoard({
    shape: [6, 5],
    edges: 'klein',
    rule: 'HighLife',
    random: { seed: 2 },
  }).step(3);
  const [first, second] = gameFactory(board);
  expect([first, second]).toEqual([[...board.cells()], [...board.step().cells()]]);
});

it('gives a union no name, author or comments', () => {
  const [glider, block] = [catalogue('glider'), catalogue('block').translate([9, 9])];
  for (const both of [glider.union(block), glider.xor(block)]) {
    expect(both).toBeInstanceOf(Pattern);
    expect([both.name, both.author, both.comments]).toEqual([undefined, undefined, []]);
  }
  expect(glider.subtract(block).name).toBe('Glider');
});

it('takes only where cells are from a space with more states, unless it draws them', () => {
  const [life, ageing] = [createBoard({ alive: [0, 1] }), createBoard({ rule: '/2/3' }).set(1, 2)];
  expect(life.subtract(ageing).alive()).toEqual([[0, 0]]);
  expect(ageing.union(life).states()).toEqual(Uint8Array.of(1, 1));
  expect(() => life.union(ageing)).toThrow(
    'cells in state 2, but the rule B3/S23 has only 2 states',
  );
});

it.each([
  ['B3/S23', 3, 'B3/S23'],
  ['4555', 3, 'B5/S45'],
  ['B12/S7..15', 3, 'B/S78'],
  ['3D4/0,4C', 3, undefined],
  ['B2-a/S12', 2, 'B2/S1,2'],
])('gives a slice under %s the rule that acts within it', (rule, dimensions, expected) => {
  const board = createBoard({ size: 3, dimensions, rule: expected ? rule : '3D0,4/4C' });
  const { rule: sliced } = board.slice(dimensions - 1, 0);
  expect(sliced.key).toBe(parseRule(expected ?? 'B/S012345678').key);
});

const board = createBoard({ size: 4 });

it.each([
  [
    () => board.union(createPattern({ alive: [[-1, 0]] })),
    /off its 4×4 grid: on axis 0 they lie from -1/,
  ],
  [
    () => board.xor(createBoard({ dimensions: 3 })),
    /xor takes another 2D pattern or board, but got a 3D one/,
  ],
  [() => board.rotate(1, 1), /got axis 1 twice/],
  [() => board.reflect(2), /An axis must be a whole number from 0 to 1/],
  [() => board.slice(0, 4), /Axis 0 runs from 0 to 3/],
  [() => board.slice(0, 0).slice(0, 0), /A 1D space has no slices/],
  [() => board.crop({ min: [2, 2], max: [1, 3] }), /must not lie past its max/],
  [() => board.withRule('B3/S23:T5,5'), /names a 5×5 grid, but the board is 4×4/],
  [() => board.trajectory(5, { every: 0 }), /every must be a whole number of at least 1/],
  [() => board.populations(1e12), /number of populations/],
  [() => toSet([]), /Expected a Board or a Pattern/],
])('refuses bad input: %#', (act, message) => {
  expect(act).toThrow(LifeError);
  expect(act).toThrow(message);
});
