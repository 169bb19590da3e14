// Writing to stdout and to files, so that nothing is lost or left half written.
import { type Stats, statSync } from 'node:fs';
import { access, chmod, constants, open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isatty } from 'node:tty';
import { LifeError } from '../errors';
import { printable } from './messages';

/** Waits until the data is taken, so that a slow reader holds the writer back. */
const toStdout = (data: string | Uint8Array) =>
  new Promise<NodeJS.ErrnoException | null | undefined>((done) => process.stdout.write(data, done));

/** Writes to stdout. A failure is left to the command as a whole, which may have a file to save. */
export async function print(data: string | Uint8Array): Promise<void> {
  await toStdout(data);
}

/** A file's names and comments may hold control codes, which only a terminal must not get. */
const fitFor = (isTerminal: boolean, data: string | Uint8Array) =>
  isTerminal ? printable(Buffer.from(data).toString()) : data;

async function writeDevice(path: string, data: string | Uint8Array): Promise<void> {
  const device = await open(path, 'w');
  await device.writeFile(fitFor(isatty(device.fd), data)).finally(() => device.close());
}

/** Writes to a path, or to stdout for `-`. A file is only ever replaced by a complete one. */
export async function writeOutput(path: string, data: string | Uint8Array): Promise<void> {
  if (path === '-') {
    const error = await toStdout(fitFor(process.stdout.isTTY, data));
    if (error && error.code !== 'EPIPE') throw fileError('write', 'to stdout', error);
    return;
  }
  await writeWhole(path, (file, isDevice) =>
    isDevice ? writeDevice(file, data) : writeFile(file, data, { flush: true }),
  );
}

/** Has `write` fill a draft, which then takes the place of the file at `path`. */
export async function writeWhole(
  path: string,
  write: (file: string, isDevice: boolean) => Promise<void>,
): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const old = statOf(target);
  const draft = join(dirname(target), `.${basename(target).slice(0, 50)}.${process.pid}.tmp`);
  try {
    // A device or a named pipe must be written to, not replaced.
    if (old && !old.isFile()) return await write(target, true);
    await checkWritable(path);
    await write(draft, false);
    if (old) await chmod(draft, old.mode);
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw fileError('write', path, error);
  }
}

/** Fails as `writeOutput` would, so that a long job can find out before it starts. */
export async function checkWritable(path: string): Promise<void> {
  if (path === '-') return;
  const old = statOf(path);
  try {
    if (old?.isDirectory()) await open(path, 'r+');
    if (old) await access(path, constants.W_OK);
    if (!old || old.isFile())
      await access(dirname(old ? await realpath(path) : path), constants.W_OK);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

/** Turns "ENOENT: no such file or directory, open 'x'" into a message about the user's path. */
export function fileError(verb: string, path: string, error: unknown): LifeError {
  if (error instanceof LifeError) return error;
  if ((error as NodeJS.ErrnoException).code === 'EISDIR') error = new Error('it is a directory');
  const reason = (error as Error).message.replace(/^E[A-Z]+: ([^,]*).*/s, '$1');
  return new LifeError(`Cannot ${verb} ${path}: ${reason}`);
}

/** Undefined for a path that leads nowhere, for whatever reason. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
