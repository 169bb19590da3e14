// What the subcommands share. Every one of them loads this file, so it imports nothing heavy.
import {
  access,
  chmod,
  constants,
  open,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isatty } from 'node:tty';
import { type Command, InvalidArgumentError } from 'commander';
import { LifeError } from '../errors';
import { PASSED_ON_STOP } from './address-space';
import { printable } from './text';

/** The flags of `addInputOptions`, parsed. */
export interface InputOptions {
  readonly rule?: string;
  readonly rules?: string[];
  readonly entry?: string;
  readonly shape?: number[];
  readonly size?: number;
  readonly dimensions?: number;
  readonly edges?: string[];
  readonly density?: number;
  readonly seed?: number;
  readonly update?: number;
  readonly flip?: number;
}

/** Adds the `[input]` argument, `--rule`, and the flags that make a soup or a board. */
export const addInputOptions = (command: Command): Command =>
  command
    .argument('[input]', 'a file, - for stdin, a catalogue name or an id; or give a soup by flags')
    .option('-r, --rule <rule>', "a rule or a .rule file, in place of the input's own")
    .option('--rules <folder>', 'a folder of .rule files; may be repeated', gathered)
    .option('--entry <path>', 'the pattern to open, in a zip archive of several')
    .option('--shape <sizes>', 'a box for the soup or the input, such as 80x50 or 9x9x9', sizes)
    .option('--size <n>', 'a box with equal sides', wholeNumber(1))
    .option(
      '--dimensions <n>',
      'the axes of that box; an input with fewer is lifted',
      wholeNumber(1),
    )
    .option(
      '--edges <edges>',
      'wrap, dead, mirror, or one per axis; klein, cross, sphere; unbounded',
      list,
    )
    .option(
      '--density <fraction>',
      "the soup's share of live cells (default: one that suits the rule)",
      fraction,
    )
    .option('--update <chance>', 'noise: the chance that a cell takes its next state', fraction)
    .option('--flip <chance>', 'noise: the chance that a cell then flips', fraction)
    .option('--seed <n>', 'the seed of the soup and the noise (default: 1)', wholeNumber(0));

/** A command line that makes no sense, whatever the files hold. It exits with status 2. */
export class UsageError extends LifeError {}

/** Parses an exact count as people type it: `1000`, `1,000`, `1_000`, `2.5e9` or `2^60`. */
export function bigCount(text: string): bigint {
  const plain = /^\d{1,3}([,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, '') : text;
  const [, base, exponent = 1] = /^(\d+)(?:(?:\^|\*\*)(\d{1,4}))?$/.exec(plain) ?? [];
  if (base) return BigInt(base) ** BigInt(exponent);
  const [, whole, decimals = '', power] = /^(\d+)(?:\.(\d+))?e\+?(\d{1,4})$/i.exec(plain) ?? [];
  const zeros = Number(power) - decimals.length;
  if (zeros >= 0) return BigInt(whole + decimals + '0'.repeat(zeros));
  throw new InvalidArgumentError('Give a whole number, such as 1000, 1e6 or "2^60".');
}

export const wholeNumber =
  (min = 0, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = bigCount(text);
    if (value >= min && value <= max) return Number(value);
    throw new InvalidArgumentError(value < min ? `The least is ${min}.` : `The most is ${max}.`);
  };

export function fraction(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.25.');
}

export function sizes(text: string): number[] {
  const parts = text.trim().split(/\s*[x×,]\s*/i);
  if (parts.every((part) => /^[1-9]\d*$/.test(part))) return parts.map(Number);
  throw new InvalidArgumentError('Give a size for each axis, such as 80x50 or 9x9x9.');
}

const gathered = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const list = (text: string): string[] => text.trim().split(/\s*,\s*/);

/** One line of JSON in which BigInts are numbers up to 2⁵³ and strings beyond. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== 'bigint') return item;
    return Number.isSafeInteger(Number(item)) ? Number(item) : String(item);
  });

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
  const old = await stat(target).catch(() => undefined);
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
  const old = await stat(path).catch(() => undefined);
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

interface Progress {
  /** Replaces the line. Calls that come too soon after the start or the last one are dropped. */
  show(text: string): void;
  clear(): void;
}

/** One self-replacing line on stderr, and only on a terminal. */
export function progressLine(stream: NodeJS.WriteStream = process.stderr): Progress {
  let [due, shown] = [performance.now() + 500, false];
  return {
    show(text) {
      if (!stream.isTTY || performance.now() < due) return;
      [due, shown] = [performance.now() + 100, true];
      stream.write(`\r${text.slice(0, (stream.columns || 80) - 1)}\x1b[K`);
    },
    clear() {
      if (shown) stream.write('\r\x1b[K');
      shown = false;
    },
  };
}

let running: AbortController | undefined;

/** Nobody reads stdout any more. A job that can be interrupted may still have a file to save. */
export const stopQuietly = (): void => (running ? running.abort('quietly') : process.exit());

/**
 * Runs a job with a signal that aborts on the first Ctrl-C or SIGTERM; a second one kills the
 * process. The job must yield to the event loop to see it. An interrupted command exits with 130.
 */
export async function interruptible<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = (running = new AbortController());
  const release = () => process.off('SIGINT', stop).off('SIGTERM', stop);
  function stop(signal: NodeJS.Signals) {
    if (signal !== PASSED_ON_STOP) release();
    process.exitCode = signal === 'SIGTERM' ? 143 : 130;
    controller.abort();
  }
  process.on('SIGINT', stop).on('SIGTERM', stop).on(PASSED_ON_STOP, stop);
  try {
    return await job(controller.signal);
  } finally {
    running = undefined;
    release().off(PASSED_ON_STOP, stop);
  }
}
