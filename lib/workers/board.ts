// What each thread that helps an engine runs, in Node.
import { parentPort } from 'node:worker_threads';
import { help, type Invitation } from '../engine/dense/schedule';
import { bindNative } from '../engine/native/bind';
import { type Errand, runErrand } from '../engine/sparse/errand';

parentPort?.on('message', (job: Invitation | Errand) =>
  'door' in job ? runErrand(job, bindNative) : help(job, bindNative),
);
