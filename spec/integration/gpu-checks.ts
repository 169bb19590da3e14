// Run by gpu.spec.ts, each in a process of its own: Dawn reads its driver's name from the real
// environment, and is an ES module, neither of which jest's sandbox allows for.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { createBoard } from '../../lib';
import { openDevice } from '../../lib/engine/gpu/device';
import { boardsOnGpu, stepOnGpu } from '../../lib/gpu';
import { games, grids } from '../engine/arbitraries';
import { rulesWithMeaning } from '../rule/arbitraries';
import '../setup';

const soup = (options) => createBoard({ ...options, random: { seed: 1, density: 0.25 } });

async function agreesWithCpu(board, generations) {
  const [gpu, cpu] = [await stepOnGpu(board, generations), board.step(generations)];
  assert.deepEqual([gpu.generation, gpu.population], [cpu.generation, cpu.population]);
  assert(gpu.equals(cpu));
}

const checks = {
  async oracle() {
    const rules = rulesWithMeaning.filter(({ spec }) => !spec.byCell);
    const property = fc.asyncProperty(games(rules, 3e4), async ({ board, after }) => {
      assert.deepEqual([...(await stepOnGpu(board, 2)).cells()], after(2));
    });
    await fc.assert(property, { numRuns: 20 * Number(process.env.FUZZ ?? 1) });
  },

  async deepRounds() {
    const property = fc.asyncProperty(
      grids(2, 2e4),
      fc.integer({ min: 4, max: 9 }),
      ({ shape, edges }, generations) =>
        agreesWithCpu(
          soup({
            shape: shape.map((side) => side * 4),
            edges: typeof edges === 'string' ? edges : ['wrap', 'mirror'],
          }),
          generations,
        ),
    );
    await fc.assert(property, { numRuns: 6 * Number(process.env.FUZZ ?? 1) });
  },

  async largerBoards() {
    await agreesWithCpu(soup({ shape: [301, 203], edges: [{ flip: false, shift: 7 }, 'wrap'] }), 9);
    await agreesWithCpu(soup({ shape: [301, 203], edges: 'dead', rule: 'B2-a/S12' }), 3);
    await agreesWithCpu(
      soup({ shape: [50, 41, 33], edges: ['dead', 'mirror', 'wrap'], rule: 'Pyroclastic' }),
      3,
    );
    await agreesWithCpu(soup({ shape: [20, 11, 13, 9], rule: 'proportional' }), 3);
    await agreesWithCpu(soup({ shape: [5, 6, 7, 8, 9, 2], rule: 'proportional' }), 2);
    const byCount = (_, live) => live % 2;
    await agreesWithCpu(
      soup({
        shape: [100, 90],
        edges: 'klein',
        rule: { radius: 40, neighbourhood: 'circular', byCount },
      }),
      2,
    );
  },

  async generator() {
    const start = soup({ size: 100 });
    const seen = [];
    for await (const board of boardsOnGpu(start, 5)) if (seen.push(board) === 4) break;
    assert.deepEqual(
      seen,
      [0, 5, 10, 15].map((generations) => start.step(generations)),
    );
    assert((await stepOnGpu(await stepOnGpu(start, 2), 3)).step(5).equals(seen[2]));
  },

  async failures() {
    const board = soup({ size: 100 });
    await assert.rejects(stepOnGpu(soup({ rule: (state) => state })), /cannot run on the GPU/);
    await assert.rejects(stepOnGpu(board, -1), /number of generations/);
    assert.throws(() => boardsOnGpu([0, 1]), /Expected a Board/);
    const wide = createBoard({ size: 65_536, rule: { radius: 500, birth: [1] } });
    await assert.rejects(stepOnGpu(wide), /past this GPU's limit of \d+/);

    const boards = boardsOnGpu(board);
    await boards.next();
    (await openDevice()).destroy();
    await assert.rejects(boards.next(), { name: 'LifeError', message: /device was lost/ });
    assert(board.equals(soup({ size: 100 })));
    await agreesWithCpu(board, 2);
  },

  async noAdapter() {
    Object.defineProperty(globalThis, 'navigator', {
      value: { gpu: { requestAdapter: async () => null } },
    });
    await assert.rejects(stepOnGpu(soup({})), { name: 'LifeError', message: /no GPU adapter/ });
  },
};

checks[process.argv[2]]().then(() => console.log('passed'));
