import fc from 'fast-check';
import { createBoard, createPattern, formatPattern, formatsFor, gameFactory } from '../lib';
import { identify, parseBoard, parsePattern } from '../lib';
import { CellwiseEngine } from '../lib/engine/cellwise';
import { DenseEngine } from '../lib/engine/dense';
import { runWithNoise } from '../lib/engine/dense/noisy';
import { advanceWithNoise } from '../lib/engine/noisy';
import { stepOnGpu } from '../lib/gpu';
import { lawOf } from '../lib/rule/bind';
import { withParts } from '../lib/space';
import { partsOf } from '../lib/space/parts';
import { games } from './engine/arbitraries';
import { noisy, oracle } from './oracle';
import { rulesWithMeaning } from './rule/arbitraries';

const chances = fc.oneof(
  fc.constantFrom(0, 1, 0.5, 0.91, 1 / 3, 0.001, 1 - 2 ** -12, 5e-324),
  fc.nat(1e6).map((millionths) => millionths / 1e6),
);
const noises = fc.record({ seed: fc.oneof(fc.nat(), fc.string()), update: chances, flip: chances });
const generations = fc.constantFrom(0, 7, 2 ** 31 - 1, 2 ** 32 - 2, 2 ** 52);

/** Calls an engine that `step` might not choose for a board of this size. */
const through = (advance) => (board, generations) => {
  const job = { generations, deadline: Infinity, noise: board.noise, from: board.generation };
  const { cells } = advance(board, lawOf(board.rule, board.dimensions), partsOf(board).cells, job);
  return withParts(board, { cells, generation: BigInt(board.generation + generations) });
};
const onKernel = through((grid, law, ...job) =>
  runWithNoise(DenseEngine.compile(grid, law).compiled, ...job),
);
const cellByCell = through((grid, law, ...job) =>
  advanceWithNoise(new CellwiseEngine(grid, law), ...job),
);

it('is its plain statement on every engine, under any rule and on any grid', () => {
  const cases = rulesWithMeaning.chain((rule) =>
    fc.tuple(fc.constant(rule), games(fc.constant(rule), 8000), noises, generations),
  );
  const property = fc.property(cases, ([{ offsets, next }, game, drawn, generation]) => {
    const noise = game.board.rule.states > 2 ? { ...drawn, flip: 0 } : drawn;
    const board = createBoard({ pattern: game.board, noise, generation });
    fc.pre(board.noise !== undefined);
    let cells = [...board.cells()];
    for (let at = generation; at < generation + 3; at++)
      cells = noisy(cells, oracle(cells, { ...board.grid, offsets, next }), noise, at);
    const engines = board.rule.isCompiled ? [cellByCell, onKernel] : [cellByCell];
    for (const later of [board.step().step(2), ...engines.map((step) => step(board, 3))]) {
      expect(later.population).toBe(cells.filter(Boolean).length);
      expect(later.cells().join()).toBe(cells.join());
    }
  });
  fc.assert(property, { numRuns: 120 });
});

it.each([[[1000, 333]], [[70_001]], [[3, 40_000]], [[41, 43, 47]]])(
  'is the same on a large board of %j, with any number of threads',
  (shape) => {
    const noise = { seed: 'large', update: 0.9137, flip: 0.0123 };
    const rule = shape.length === 1 ? 'W110' : 'B3/S23';
    const board = createBoard({ shape, rule, random: { seed: 1, density: 0.2 }, noise });
    const expected = cellByCell(board, 3);
    for (const threads of [1, 2]) expect(board.step(3, { threads }).equals(expected)).toBe(true);
  },
);

it('draws the same in every release', () => {
  const drawn = (noise, generation = 0) =>
    createBoard({ shape: [48, 1], rule: 'B012345678/S', noise, generation })
      .step()
      .toString();
  expect([
    drawn({ seed: 1, update: 0.5 }),
    drawn({ seed: '1', update: 0.91 }, 1),
    drawn({ seed: 'life', update: 0, flip: 0.25 }, 2 ** 40),
  ]).toMatchInlineSnapshot(`
   [
     ".OO....OOOO.OOO....O..O..O..O...O.O..OO...O..O..",
     "OOOO.OOOOOOOOO.OOOOOO.OOOOOOOOOOOOOOOOOOOOO.O.OO",
     "......O..O............O.........O..O.....O......",
   ]
  `);
  const noise = { seed: 2, update: 0.95, flip: 0.001 };
  expect(
    createBoard({ size: 300, random: { seed: 2 }, noise }).step(500).population,
  ).toMatchInlineSnapshot(`7202`);
});

describe('the draws', () => {
  const [SIDE, GENERATIONS] = [256, 24];
  /** Under a rule that gives birth everywhere, one step of an empty board shows who was picked. */
  const picked = (key, chance, generation, seed = 1) => {
    const noise = { seed, update: 0, [key]: chance };
    return createBoard({ size: SIDE, rule: 'B012345678/S', noise, generation }).step();
  };
  /** How many standard deviations the cells of some boards lie from that share. */
  const deviation = (boardAt, share) => {
    const count = Array.from({ length: GENERATIONS }, (_, at) => boardAt(at).population);
    const trials = GENERATIONS * SIDE ** 2;
    const excess = count.reduce((a, b) => a + b) - trials * share;
    return Math.abs(excess) / Math.sqrt(trials * share * (1 - share));
  };

  it.each([0.0001, 0.01, 0.3, 0.5, 0.91, 0.999])('have a frequency of %d', (chance) => {
    for (const key of ['update', 'flip'])
      expect(deviation((at) => picked(key, chance, at), chance)).toBeLessThan(4);
  });

  it.each([0.05, 0.5, 0.91])('are independent at %d', (chance) => {
    const at = (generation) => picked('update', chance, generation);
    // Cells 16 and 32 apart share a word or a bit of the hash.
    const offsets = [1, 2, 13, 16, 32, 64].flatMap((x) => [0, 1].map((y) => [x, y]));
    const partners = [
      ...[[0, 1], ...offsets].map((offset) => (now) => at(now).translate(offset)),
      ...[1, 2, 2 ** 32].map((later) => (now) => at(now + later)),
      (now) => at(now + 1).translate([32, 0]),
      (now) => picked('flip', chance, now),
      (now) => picked('update', chance, now, 2),
    ];
    // A cell is in two pairs, which can widen the spread by up to √3.
    for (const partner of partners)
      expect(deviation((now) => at(now).intersect(partner(now)), chance ** 2)).toBeLessThan(5);
  });
});

describe('a noisy board', () => {
  const noise = { seed: 'a "b"\n#c', update: 0.9, flip: 1e-3 };
  const board = createBoard({ shape: [31, 20], random: { seed: 1 }, noise }).step(5);

  it('goes on as it would have from a file, from JSON and as a game', () => {
    const saved = [
      parseBoard(formatPattern(board)),
      createBoard(JSON.parse(JSON.stringify(board))),
    ];
    for (const copy of saved) expect(copy.step(20)).toEqual(board.step(20));
    const [, , third] = gameFactory(board);
    expect(third).toEqual([...board.step(2).cells()]);
  });

  it('is saved only as .rlen, with its notes if it is given any', () => {
    expect(formatsFor(board)).toEqual(['rlen']);
    expect(() => formatPattern(board, 'rle')).toThrow('cannot hold noise; use .rlen');
    const [file, onNoise] = [formatPattern(board, 'rlen', { name: 'Static' }), jest.fn()];
    expect(() => parsePattern(file)).toThrow('read it with parseBoard');
    expect(parsePattern(file, { onNoise }).name).toBe('Static');
    expect(onNoise).toHaveBeenCalledWith(noise);
  });

  it.each([
    ['shape = 4\nseed = 1\nflip = 2', 'flip must be a number from 0 to 1, but got 2'],
    ['shape = 4\nseed = a\nflip = 1', 'Line 5, column 8: seed must be a number, or text in'],
    ['shape = 4\nupdate = .5', 'noise needs a seed'],
    ['seed = 1\nflip = 1', 'every axis needs a size'],
  ])('is not read from %j', (lines, message) => {
    expect(() => parseBoard(`#RLEN 2\ndimensions = 1\nrule = W30\n${lines}\no!`)).toThrow(message);
  });

  it('never settles or repeats', () => {
    const empty = createBoard({ size: 512, noise: { seed: 1, flip: 1e-7 } });
    expect(empty.step().population).toBe(0);
    expect(empty.step().equals(empty)).toBe(false);
    const populations = empty.populations(300);
    const last = populations.findLastIndex(Boolean);
    expect(last).toBeGreaterThan(100);
    expect(empty.step(last).population).toBe(populations[last]);
  });

  it('keeps its noise through changes, until it is taken off', () => {
    expect(board.set(0).rotate().withRule('B36/S23').noise).toEqual(noise);
    expect(board.withNoise(undefined).noise).toBeUndefined();
    expect(board.withNoise({ seed: 1, update: 1 }).noise).toBeUndefined();
    expect(board.withNoise({ ...noise, seed: 2 }).equals(board)).toBe(false);
  });

  it('is refused where noise cannot run', async () => {
    expect(() => createPattern(board)).toThrow('A pattern cannot have noise');
    expect(() => identify(board)).toThrow('no cycle to identify');
    expect(() => board.withRule('B2/S/3')).toThrow('only under a rule with 2 states');
    expect(() => gameFactory({ rule: 'B2/S/3', noise })).toThrow('only under a rule with 2 states');
    expect(() => createBoard({ noise: { update: 0.5 } })).toThrow('noise needs a seed');
    expect(() => createBoard({ noise: { seed: 1, update: 91 } })).toThrow(
      'from 0 to 1, but got 91',
    );
    await expect(stepOnGpu(board)).rejects.toThrow('The GPU cannot draw noise');
  });
});
