// What each thread of a search or a sweep runs.
import { parentPort } from 'node:worker_threads';
import { Counter, type Task } from './counter';

const counter = new Counter();
parentPort?.on('message', (task: Task) => parentPort?.postMessage(counter.count(task)));
parentPort?.postMessage('ready');
