// What each thread that helps an engine runs, in Node.
import { parentPort } from 'node:worker_threads';
import { help, type Invitation } from '../engine/dense/schedule';
import { bindNative } from '../engine/native/bind';
import { type HelperJob, runHelperJob } from '../engine/sparse/helper';

parentPort?.on('message', (job: Invitation | HelperJob) =>
  'control' in job ? runHelperJob(job, bindNative) : help(job, bindNative),
);
