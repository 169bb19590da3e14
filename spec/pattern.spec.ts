import fc from 'fast-check';
import { Set as ValueSet } from 'immutable';
import { createBoard, createPattern, LifeError, parseRule } from '../lib';
import { coordsOf } from './oracle';
import { cellsOf, drawn, GLIDER, ofDigits, vectors } from './pattern/helpers';

const glider = drawn(GLIDER);
const AGEING = { birth: [2], survival: [1, 2], states: 6 };

/** Distinct cells as [coordinate, state], near the origin or far from it. */
const cellLists = (dimensions) =>
  fc.uniqueArray(
    fc.tuple(
      fc.oneof(vectors(dimensions, 3), vectors(dimensions, 40), vectors(dimensions, 2 ** 31 - 1)),
      fc.integer({ min: 1, max: 5 }),
    ),
    { selector: ([coord]) => `${coord}`, maxLength: 12 },
  );
const inAnyDimension = (more) =>
  fc.integer({ min: 1, max: 6 }).chain((n) => fc.tuple(fc.constant(n), cellLists(n), more(n)));
const patternOf = (dimensions, cells) =>
  createPattern({
    dimensions,
    rule: AGEING,
    alive: cells.map(([coord]) => coord),
    states: cells.map(([, state]) => state),
  });
const readingOrder = ([a], [b]) => a.map((at, axis) => at - b[axis]).findLast(Boolean);

/** Checks that an operation on a pattern does what `onCells` does to the list of its cells. */
function expectSame(argument, onPattern, onCells) {
  fc.assert(
    fc.property(inAnyDimension(argument), ([n, cells, value]) => {
      const result = onPattern(patternOf(n, cells), value);
      expect(result.equals(patternOf(result.dimensions, onCells(cells, value)))).toBe(true);
    }),
    { numRuns: 40 },
  );
}
const moving = (move) => (cells, value) => cells.map(([at, state]) => [move(at, value), state]);

describe('a pattern', () => {
  it('gives back its cells in reading order, with their states, count and bounds', () => {
    fc.assert(
      fc.property(
        inAnyDimension(() => fc.constant(0)),
        ([n, cells]) => {
          const [pattern, sorted] = [patternOf(n, cells), cells.toSorted(readingOrder)];
          const end = (pick) =>
            cells[0][0].map((_, axis) => pick(...cells.map(([at]) => at[axis])));
          expect(cellsOf(pattern)).toEqual(sorted.map(([coord]) => coord));
          expect([...pattern.states()]).toEqual(sorted.map(([, state]) => state));
          expect(cells.map(([coord]) => pattern.get(coord))).toEqual(
            cells.map(([, state]) => state),
          );
          expect(pattern.population).toBe(cells.length);
          expect(pattern.bounds).toEqual(cells[0] && { min: end(Math.min), max: end(Math.max) });
        },
      ),
      { numRuns: 60 },
    );
  });

  it('is empty, 2D and under Conway by default', () => {
    const empty = createPattern();
    expect([empty.dimensions, `${empty.rule}`, empty.population]).toEqual([2, 'B3/S23', 0]);
    expect([empty.bounds, empty.grid, empty.get([0, 0])]).toEqual([undefined, undefined, 0]);
    expect(empty.step(10n ** 30n).exact.generation).toBe(10n ** 30n);
    expect(createPattern({ rule: '4555' }).dimensions).toBe(3);
  });

  it('is a value: equal by cells, grid and rule, whatever the generation', () => {
    const back = glider.step(4).translate([-1, -1]);
    expect(ValueSet([glider, back, glider.step(), glider.withRule('B36/S23')]).size).toBe(3);
    expect(glider.equals(glider.withRule('B3/S23:T8,8'))).toBe(false);
    expect(glider.equals(null)).toBe(false);
    expect(glider.translate([900, 7]).translate([-900, -7])).toEqual(glider);
    expect(glider.translate([1, 0])).not.toEqual(glider);
    expect(back).not.toEqual(glider);
    expect(Object.isFrozen(glider)).toBe(true);
  });

  it('keeps its name, author and comments, and counts on from its generation', () => {
    const about = { name: 'Blinker', author: 'John Conway', comments: ['Period 2'] };
    const later = createPattern({ ...about, generation: 7 })
      .step(3)
      .reflect(0);
    expect(later).toMatchObject({ ...about, generation: 10 });
  });

  it('throws rather than round, and has exact values beside', () => {
    const far = glider.step(2n ** 70n);
    expect(() => far.generation).toThrow(/exact\.generation/);
    expect(() => far.bounds).toThrow(/exact\.bounds/);
    expect(() => far.coords()).toThrow(/2\^53/);
    expect(far.exact.bounds?.min).toEqual([2n ** 68n, 2n ** 68n]);
    expect(far.get([2n ** 68n + 1n, 2n ** 68n])).toBe(1);

    let crowd = glider;
    for (let i = 0n; i < 60n; i++) crowd = crowd.union(crowd.translate([16n << i, 0]));
    crowd = crowd.with([[0, 9]]);
    expect(crowd.exact.population).toBe(5n * 2n ** 60n + 1n);
    expect(() => crowd.population).toThrow(/exact\.population/);
    expect(() => crowd.states()).toThrow(/past the limit/);
  });
});

describe('transforms', () => {
  it('translate', () =>
    expectSame(
      (n) => fc.oneof(vectors(n, 40), vectors(n, 2 ** 31 - 1)),
      (pattern, by) => pattern.translate(by),
      moving((coord, by) => coord.map((at, axis) => at + by[axis])),
    ));

  it('reflect', () =>
    expectSame(
      (n) => fc.nat(n - 1),
      (pattern, axis) => pattern.reflect(axis),
      moving((coord, axis) => coord.with(axis, -coord[axis])),
    ));

  it('permute', () =>
    expectSame(
      (n) => fc.shuffledSubarray([...Array(n).keys()], { minLength: n }),
      (pattern, order) => pattern.permute(order),
      moving((coord, order) => order.map((axis) => coord[axis])),
    ));

  it('lift', () =>
    expectSame(
      (n) => fc.integer({ min: n, max: 6 }),
      (pattern, n) => pattern.lift(n),
      moving((coord, n) => Array.from({ length: n }, (_, axis) => coord[axis] ?? 0)),
    ));

  it('union, with the other pattern on top', () =>
    expectSame(
      cellLists,
      (pattern, cells) => pattern.union(patternOf(pattern.dimensions, cells)),
      (cells, others) => [...cells, ...others],
    ));

  it('with, which draws and erases', () =>
    expectSame(
      (n) => fc.tuple(fc.array(vectors(n, 3)), fc.nat(5)),
      (pattern, [coords, state]) => pattern.with(coords, state),
      (cells, [coords, state]) => [...cells, ...coords.map((coord) => [coord, state])],
    ));

  it('withRule, which keeps the cells and the grid', () => {
    const brain = glider.withRule('B3/S23:T8,8').withRule('/2/3');
    expect([cellsOf(brain), brain.grid?.shape]).toEqual([cellsOf(glider), [8, 8]]);
    expect(() => brain.step().withRule('B3/S23')).toThrow(/state 2.*only 2 states/);
  });

  it('turn a grid with its cells', () => {
    const corner = createPattern({ alive: [[-2, -2]], rule: 'B3/S23:P4,5' });
    expect(cellsOf(corner.reflect(0).reflect(1))).toEqual([[1, 2]]);
    expect(corner.permute([1, 0]).grid?.shape).toEqual([5, 4]);
    expect(() => corner.translate([-1, 0])).toThrow(/off its 4×5 grid/);
  });
});

it('samples a box at any scale', () => {
  const views = (n) => fc.tuple(vectors(n, 3), fc.constantFrom(1, 2, 8, 64, 2 ** 30));
  fc.assert(
    fc.property(inAnyDimension(views), ([n, cells, [first, scale]]) => {
      const shape = Array(n).fill(n > 3 ? 3 : 6);
      const origin = first.map((at) => at * scale);
      const sample = patternOf(n, cells).sample({ origin, shape, scale });
      const entryOf = (coord) => `${coord.map((at, axis) => Math.floor(at / scale) - first[axis])}`;
      const isRight = (entry, i) => {
        const states = cells.filter(([coord]) => entryOf(coord) === `${entry}`).map(([, s]) => s);
        return states.length ? states.includes(sample[i]) : sample[i] === 0;
      };
      expect(coordsOf(shape).every(isRight)).toBe(true);
    }),
    { numRuns: 60 },
  );
});

describe('to and from a board', () => {
  it('keeps cells, grid, rule and generation', () => {
    for (const shape of [[70], [37, 19], [9, 3, 11], [5, 2, 3, 6]]) {
      const board = createBoard({ shape, edges: 'mirror', rule: AGEING, random: { seed: 1 } }).step(
        2,
      );
      expect(createPattern(board).toBoard()).toEqual(board);
    }
  });

  it('leaves the grid behind if asked', () => {
    const board = createBoard({ size: 3, alive: [1, 5, 6, 7, 8] });
    expect(createPattern(board, { bounded: false })).toEqual(glider.translate([-1, -1]));
  });

  it('centres a pattern from anywhere, with room around it if no size is given', () => {
    const far = glider.translate([2n ** 80n, -5]);
    expect(cellsOf(far.toBoard({ size: 5 }))).toEqual(cellsOf(glider.translate([1, 1])));
    expect(far.toBoard().shape).toEqual([35, 35]);
    expect(far.toBoard({ rule: 'B36/S23:P7,9' })).toMatchObject({ edges: ['dead', 'dead'] });
    expect(far.toBoard({ rule: parseRule('B3/S23:T6,5') }).shape).toEqual([6, 5]);
    expect(glider.withRule('B3/S23:T0,7').toBoard().shape).toEqual([35, 7]);
  });
});

it.each([
  [() => createPattern({ alive: [[0.5, 1]] }), /whole number.*but got 0\.5/],
  [() => createPattern({ alive: [[0, 1], [2]] }), /list of 2 whole numbers, but got \[2\]/],
  [() => createPattern({ alive: [3, 4] as never }), /list of 2 whole numbers, but got 3/],
  [() => createPattern({ alive: 5 as never }), /alive must be a list/],
  [() => createPattern({ dimensions: 7 }), /1 to 6 dimensions, but got 7/],
  [() => createPattern({ size: 3 } as never), /Unknown key 'size'/],
  [() => createPattern({ alive: [[0, 0]], states: [2] }), /from 0 to 1, but got 2/],
  [() => createPattern({ alive: [[0, 0]], states: [] }), /a state for each of 1 cells/],
  [() => createPattern({ name: 5 as never }), /must be strings/],
  [() => createPattern({ rule: '/0/3' }), /would fill unbounded space/],
  [() => createPattern({ rule: '/0/3:T0,5' }), /would fill unbounded space/],
  [() => createPattern({ rule: () => 0 }), /cell function/],
  [() => glider.step(-1), /at least 0/],
  [() => glider.step(2 ** 60), /BigInt past 2\^53/],
  [() => glider.step(2n ** 1001n), /limited to 2\^1000/],
  [() => glider.step(1, { engine: 'quick' as never }), /'tiles' or 'hashlife'/],
  [() => glider.translate([1]), /list of 2 whole numbers/],
  [() => glider.translate([2n ** 2000n, 0]), /past the limit/],
  [() => glider.reflect(2), /axis must be a whole number from 0 to 1/],
  [() => glider.permute([0, 0]), /each of 0 to 1 once/],
  [() => glider.union(ofDigits('000')), /got a 3D one/],
  [() => glider.lift(1), /at least 2/],
  [() => glider.sample({ origin: [1, 0], shape: [2, 2], scale: 2 }), /divides the origin/],
  [() => glider.toBoard({ size: 2 }), /spans 3×3 cells and does not fit a 2×2 grid/],
  [() => glider.toBoard({ dimensions: 3 }), /lift/],
  [() => glider.with([[1e6, 1e6]]).toBoard(), /past the limit/],
])('refuses %s', (act, message) => {
  expect(act).toThrow(LifeError);
  expect(act).toThrow(message);
});

it('says what to do when a pattern and a board cannot be exchanged', () => {
  const old = createPattern({ alive: [[0, 0]], generation: 2n ** 60n });
  expect(() => old.toBoard()).toThrow(/give generation: 0/);
  const board = old.toBoard({ generation: 0 });
  expect(() => createPattern(board, { bounded: 'no' })).toThrow(/true or false/);
});
