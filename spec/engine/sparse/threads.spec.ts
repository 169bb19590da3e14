import { catalogue, createBoard, createPattern } from '../../../lib';
import { CAME } from '../../../lib/engine/sparse/helper';
import { dismissWorkers } from '../../../lib/engine/threads';

const { Worker } = process.getBuiltinModule('node:worker_threads');
const { postMessage } = Worker.prototype;

/** Makes every run count as long, and holds this thread back until a helper has first come in. */
function hurry() {
  const [seen, now] = [new Set(), performance.now.bind(performance)];
  let skipped = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now() + (skipped += 5));
  jest.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (job) {
    const isNew = !seen.has(this);
    postMessage.call(this, job);
    if (!isNew || !job.control) return;
    seen.add(this);
    while (Atomics.load(job.control, CAME) === 0) Atomics.wait(job.control, CAME, 0, 5);
  });
  return seen;
}

afterEach(() => jest.restoreAllMocks());
afterAll(dismissWorkers);

describe.each(['hashlife', 'tiles'])('the engine %s', (engine) => {
  it.each([
    ['in 2D', [900, 900], 'B3/S23', 400, 3, undefined],
    ['with little memory', [800, 800], 'B3/S23', 300, 2, 2 ** 22],
    ['with three states', [800, 800], '345/2/4', 200, 2, undefined],
    ['in 3D', [110, 110, 110], 'B4..7/S4..8', 80, 2, undefined],
  ])(
    'gives the same cells on several threads %s',
    (_, shape, rule, generations, threads, memory) => {
      const start = createPattern(createBoard({ shape, rule, random: { seed: 1 } }), {
        bounded: false,
      });
      const alone = start.step(generations, { threads: 1 });
      const seen = hurry();
      expect(start.step(generations, { engine, threads, memory }).equals(alone)).toBe(true);
      expect(seen.size).toBe(threads - 1);
    },
  );

  it('starts no worker for a small job', () => {
    const sent = jest.spyOn(Worker.prototype, 'postMessage');
    jest.spyOn(performance, 'now').mockReturnValue(0);
    expect(catalogue('acorn').step(5206, { engine, threads: 4 }).population).toBe(633);
    expect(sent).not.toHaveBeenCalled();
  });
});
