import fc from 'fast-check';
import { createBoard } from '../../lib';
import { runLong } from '../../lib/engine/dense/long-run';
import { DenseEngine } from '../../lib/engine/dense';
import { recordedIn } from '../../lib/engine/dense/population-counter';
import { nativeVectorBytes } from '../../lib/engine/native';
import { lawOf } from '../../lib/rule/bind';
import { partsOf } from '../../lib/space/parts';
import { rulesWithMeaning } from '../rule/arbitraries';
import { games } from './arbitraries';

const TARGETS = [16, 32, 64].map((vectorBytes) => ({
  vectorBytes,
  isNative: vectorBytes > 16 && vectorBytes <= nativeVectorBytes(),
}));

function counted(board, generations, target, threads = 1) {
  const populations = new Float64Array(generations);
  const engine = DenseEngine.compile(board, lawOf(board.rule, board.dimensions), target);
  runLong(
    engine,
    partsOf(board).cells,
    { generations, deadline: Infinity, ...recordedIn(populations) },
    threads,
  );
  return [...populations];
}

const bySteps = (board, generations, options?) =>
  Array.from(board.trajectory(generations, options), ({ population }) => population);

describe.each(TARGETS)('a kernel of $vectorBytes bytes', (target) => {
  it("counts the oracle's cells, under any rule and on any grid", () => {
    const property = fc.property(games(rulesWithMeaning, 20_000), ({ board, after }) => {
      fc.pre(board.rule.isCompiled);
      const expected = [1, 2].map((generation) => after(generation).filter(Boolean).length);
      expect(counted(board, 2, target)).toEqual(expected);
    });
    fc.assert(property, { numRuns: 25 });
  });

  it.each([
    [[1001, 2003], 'B3/S23'],
    [[30_007], 'W30'],
    [[61, 67, 131], '4/4/5/M'],
    [[13, 11, 17, 19], 'B2/S'],
  ])('counts a board of %j on one thread and on three', (shape, rule) => {
    const board = createBoard({ shape, rule, random: { seed: 1, density: 0.1 } });
    const expected = bySteps(board, 40).slice(1);
    for (const threads of [1, 3]) expect(counted(board, 40, target, threads)).toEqual(expected);
  });

  it.each(['r-pentomino', 'diehard', 'pulsar'])(
    'counts %s among bands that are skipped',
    (pattern) => {
      const board = createBoard({ shape: [2001, 703], pattern }).with([
        0, 1, 2003, 4004, 6005, 6004,
      ]);
      expect(counted(board, 203, target)).toEqual(bySteps(board, 203).slice(1));
    },
  );

  it('counts a board that has settled into a beacon', () => {
    const board = createBoard({ size: 1500, pattern: 'beacon' });
    expect(counted(board, 100, target)).toEqual(bySteps(board, 100).slice(1));
  });
});

it.each([1, 7, 600])('lists every %i generations, through the laps of a cycle', (every) => {
  const board = createBoard({ shape: [32, 32], pattern: 'pulsar' }).with([[1, 1]]);
  const spaceship = createBoard({ shape: [16, 16], pattern: 'lwss' });
  for (const start of [board, spaceship])
    expect([...start.populations(20_000, { every })]).toEqual(bySteps(start, 20_000, { every }));
});

it('lists the populations of a noisy board', () => {
  const noise = { seed: 1, update: 0.8, flip: 0.001 };
  const board = createBoard({ shape: [70, 51], random: { seed: 1 }, noise }).step(3);
  expect([...board.populations(9000, { every: 3 })]).toEqual(bySteps(board, 9000, { every: 3 }));
});

it('reads the boards of a trajectory rightly, at once or later and in any order', () => {
  const start = createBoard({ shape: [211, 97], random: { seed: 1 } }).step(20);
  const expected = Array.from({ length: 81 }, (_, generation) => start.step(generation).cells());
  const reads = fc.array(fc.tuple(fc.nat(80), fc.nat(20), fc.boolean()), { minLength: 30 });
  const property = fc.property(reads, (list) => {
    const boards = [];
    for (const board of start.trajectory(80)) {
      boards.push(board);
      for (const [, back, onlyCounts] of list.filter(([at]) => at === boards.length - 1)) {
        const at = back < 10 ? boards.length - 1 : Math.max(0, boards.length - back);
        if (onlyCounts) expect(boards[at].population).toBe(expected[at].filter(Boolean).length);
        else expect(Buffer.compare(boards[at].cells(), expected[at])).toBe(0);
      }
    }
  });
  fc.assert(property, { numRuns: 20 });
});
