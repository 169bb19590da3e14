// What each thread that helps to step a board runs, in Node.
import { parentPort } from 'node:worker_threads';
import { help, type Invitation } from '../engine/dense/schedule';
import { bindNative } from '../engine/native/bind';

parentPort?.on('message', (invitation: Invitation) => help(invitation, bindNative));
