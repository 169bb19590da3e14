import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { withGate } from '../lib/gate';

it('a thread is not stopped in the middle of shielded work', async () => {
  const steps = new Int32Array(new SharedArrayBuffer(8));
  const script = `
    require(${JSON.stringify(require.resolve('ts-node/register/transpile-only'))});
    const { parentPort } = require('node:worker_threads');
    const shield = require(${JSON.stringify(require.resolve('../lib/gate'))}).shieldHere();
    parentPort.once('message', (steps) => {
      shield(() => {
        parentPort.postMessage('inside');
        Atomics.wait(steps, 0, 0, 300);
        steps[0] = 1;
      });
      Atomics.wait(steps, 1, 0);
    });`;
  const worker = withGate((workerData) => new Worker(script, { eval: true, workerData }));
  worker.postMessage(steps);
  await once(worker, 'message');
  await worker.terminate();
  expect(steps[0]).toBe(1);
}, 60_000);
