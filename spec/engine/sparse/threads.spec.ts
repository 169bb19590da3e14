import { catalogue } from '../../../lib';
import { dismissWorkers } from '../../../lib/engine/threads';
import { soupPattern } from '../../pattern/helpers';

const { Worker } = process.getBuiltinModule('node:worker_threads');
const { postMessage } = Worker.prototype;

/** Makes every run count as long, and holds this thread back until each helper has first come in. */
function hurry() {
  const [seen, now] = [new Set(), performance.now.bind(performance)];
  let skipped = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now() + (skipped += 5));
  jest.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (errand) {
    const isNew = !seen.has(this);
    postMessage.call(this, errand);
    if (!isNew || !errand.door) return;
    seen.add(this);
    // A helper that has come and gone wakes whoever waits on the door.
    for (let tries = 0; tries < 4000 && Atomics.wait(errand.door, 1, 0, 5) === 'timed-out';)
      tries++;
  });
  return seen;
}

afterEach(() => jest.restoreAllMocks());
afterAll(dismissWorkers);

describe.each(['hashlife', 'tiles'])('the engine %s', (engine) => {
  it.each([
    ['in 2D', soupPattern(3, [900, 900], 'B3/S23'), 700, 3, undefined],
    ['with little memory', soupPattern(9, [400, 400], 'B3/S23'), 2500, 2, 2 ** 22],
    ['with three states', soupPattern(5, [500, 500], '345/2/4'), 300, 3, undefined],
    ['in 3D', soupPattern(7, [90, 90, 90], 'B4..7/S4..8'), 60, 2, undefined],
  ])('gives the same cells on several threads %s', (_, start, generations, threads, memory) => {
    const alone = start.step(generations, { threads: 1 });
    const seen = hurry();
    expect(start.step(generations, { engine, threads, memory }).equals(alone)).toBe(true);
    expect(seen.size).toBe(threads - 1);
  });

  it('starts no worker for a small job', () => {
    const sent = jest.spyOn(Worker.prototype, 'postMessage');
    jest.spyOn(performance, 'now').mockReturnValue(0);
    expect(catalogue('acorn').step(5206, { engine, threads: 4 }).population).toBe(633);
    expect(sent).not.toHaveBeenCalled();
  });
});
