// What each thread that helps to step a board runs, in Node.
import { parentPort } from 'node:worker_threads';
import { help } from '../engine/dense/schedule';

parentPort?.on('message', help);
