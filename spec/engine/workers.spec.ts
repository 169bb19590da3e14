import { createBoard } from '../../lib';
import { dismissWorkers } from '../../lib/engine/threads';

const { Worker } = process.getBuiltinModule('node:worker_threads');
const { postMessage } = Worker.prototype;
const board = createBoard({ shape: [2000, 1999], random: { seed: 1, density: 0.3 } });
const alone = board.step(300, { threads: 1 });

/** Calls `spy` with each job that a worker is sent, and sends it only if `spy` says so. */
const intercept = (spy) =>
  jest.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (message) {
    if (spy(message, this)) postMessage.call(this, message);
  });

afterEach(() => {
  jest.restoreAllMocks();
  dismissWorkers();
});

it.each([2, 3, 7])('gives the same board on %i threads, all of which take part', (threads) => {
  const seen = new Set();
  intercept(({ schedule, progress, thread }, worker) => {
    seen.add(thread);
    postMessage.call(worker, worker.postMessage.mock.lastCall[0]);
    // Holding this thread back until some task is done proves that a worker did it.
    Atomics.wait(progress, 0, 0, 20_000);
    expect([schedule.scratches.length, progress[0] > 0]).toEqual([threads, true]);
    return false;
  });
  expect(board.step(300, { threads }).equals(alone)).toBe(true);
  expect(seen.size).toBe(threads - 1);
});

it('starts no worker for a small job', () => {
  const sent = intercept(() => true);
  createBoard({ size: 300, random: { seed: 1 } }).step(100, { threads: 4 });
  expect(sent).not.toHaveBeenCalled();
});

it('does without a worker that dies before it takes a task', () => {
  const sent = intercept((_, worker) => void worker.terminate());
  expect(board.step(300, { threads: 2 }).equals(alone)).toBe(true);
  expect(sent).toHaveBeenCalled();
});

it('starts again alone when a worker dies holding a task', () => {
  const sent = intercept(({ progress }) => void Atomics.store(progress, 16, 1));
  expect(board.step(300, { threads: 2 }).equals(alone)).toBe(true);
  expect(sent).toHaveBeenCalledTimes(1);
});
