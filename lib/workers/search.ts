// What each thread of a search or a sweep runs.
import { parentPort } from 'node:worker_threads';
import { SoupCounter, type Task } from '../discover/counter';

const counter = new SoupCounter();
parentPort?.on('message', (task: Task) => parentPort?.postMessage(counter.count(task)));
parentPort?.postMessage('ready');
