// Keeps two commands from saving over each other. A lock is a hidden file beside the result. It
// names its owner, who touches it as a sign of life, so that a killed command locks nobody out.
import { randomUUID } from 'node:crypto';
import { readFile, realpath, rm, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { LifeError } from '../errors';
import { fileError, statOf } from './files';

const TOUCH_MILLISECONDS = 2000;
const ABANDONED_MILLISECONDS = 30_000;

export interface Lock {
  /** False once another command has taken over, as it may while this one is paused. */
  isHeld(): Promise<boolean>;
  release(): Promise<void>;
}

export async function lock(path: string): Promise<Lock> {
  // A device or a pipe keeps nothing that could be lost.
  if (statOf(path)?.isFile() === false)
    return { isHeld: async () => true, release: async () => {} };
  const target = await realpath(path).catch(() => path);
  const file = join(dirname(target), `.${basename(target)}.lock`);
  const owner = `${process.pid} ${hostname()} ${randomUUID()}`;
  try {
    if (await isAbandoned(file)) await rm(file, { force: true });
    await writeFile(file, owner, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw fileError('write', path, error);
    throw new LifeError(
      `Another command is saving to ${path}; name another file, or stop that command and try again within a minute`,
    );
  }
  const touch = () => utimes(file, new Date(), new Date()).catch(() => {});
  const timer = setInterval(touch, TOUCH_MILLISECONDS);
  const isHeld = async () => (await ownerOf(file)) === owner;
  return {
    isHeld,
    async release() {
      clearInterval(timer);
      // A lock that cannot be removed is soon seen to be abandoned.
      if (await isHeld().catch(() => false)) await rm(file).catch(() => {});
    },
  };
}

const ownerOf = (file: string): Promise<string | undefined> =>
  readFile(file, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw fileError('read', file, error);
  });

async function isAbandoned(file: string): Promise<boolean> {
  const found = statOf(file);
  if (!found) return false;
  if (Date.now() - found.mtimeMs > ABANDONED_MILLISECONDS) return true;
  const [pid, host] = (await ownerOf(file))?.split(' ') ?? [];
  return host === hostname() && !isRunning(Number(pid));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
