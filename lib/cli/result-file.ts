// The JSON file that a search or a sweep resumes from and keeps up to date.
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LifeError } from '../errors';
import { checkWritable, fileError, print, writeOutput } from './files';
import { UsageError } from './flags';
import { type Lock, lock } from './lock';
import { jsonLine, warn } from './messages';

const SAVE_MILLISECONDS = 2000;

/** The JSON in a file, or undefined if the file is empty, or `optional` and not there. */
export async function readJson(path: string, { optional = false } = {}): Promise<unknown> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    if (optional && error.code === 'ENOENT') return undefined;
    throw fileError('read', path, error);
  });
  const text = new TextDecoder().decode(bytes);
  try {
    return text.trim() ? JSON.parse(text) : undefined;
  } catch {
    throw new LifeError(
      `${path} is not JSON, so it is no result of this command; it is left as it is`,
    );
  }
}

/** The file named by `--output`, which no other command writes until it is closed. */
export class ResultFile {
  private readonly ending = new AbortController();
  /** Aborts when saves are over: the file is closed, or another command has taken it. */
  readonly ended = this.ending.signal;
  private latest: unknown;
  private saving: Promise<void> | undefined;
  private isFailing = false;

  private constructor(
    private readonly path: string,
    private readonly lock: Lock,
  ) {}

  static async open(path: string): Promise<ResultFile> {
    if (path === '-' || /\.csv$/i.test(path)) {
      throw new UsageError(
        '--output names a JSON file to resume from; to print, use --json or --csv',
      );
    }
    await checkWritable(path);
    return new ResultFile(path, await lock(path));
  }

  read(): Promise<unknown> {
    return readJson(this.path, { optional: true });
  }

  /** Saves a result within a few seconds, unless a later one replaces it. */
  update(result: unknown): void {
    this.latest = result;
    this.saving ??= this.keepSaving().finally(() => (this.saving = undefined));
  }

  /** Saves the last result, if there is one, and frees the file. */
  async close(result = this.latest): Promise<void> {
    this.ending.abort();
    await this.saving;
    try {
      if (result !== undefined) await this.save(result);
    } catch (error) {
      throw new LifeError(`${(error as Error).message}; ${await this.rescue(result)}`);
    } finally {
      await this.lock.release();
    }
  }

  /** A failure may pass, so the job goes on and the save is tried again. */
  private async keepSaving(): Promise<void> {
    for (let saved; saved !== this.latest && !this.ended.aborted;) {
      const result: unknown = this.latest;
      try {
        await this.save(result);
        [saved, this.isFailing] = [result, false];
      } catch (error) {
        if (!this.isFailing && !this.ended.aborted)
          warn(`${(error as Error).message}; still trying`);
        this.isFailing = true;
      }
      await sleep(SAVE_MILLISECONDS, undefined, { signal: this.ended }).catch(() => {});
    }
  }

  private async save(result: unknown): Promise<void> {
    if (await this.lock.isHeld()) return writeOutput(this.path, jsonLine(result));
    this.ending.abort();
    throw new LifeError(`Another command has taken over ${this.path}`);
  }

  /** Keeps a result that cannot be saved, and says where. */
  private async rescue(result: unknown): Promise<string> {
    const spare = join(process.cwd(), `rescued-${randomUUID().slice(0, 8)}.json`);
    try {
      await writeOutput(spare, jsonLine(result));
      return `the result is in ${spare} instead`;
    } catch {
      await print(jsonLine(result));
      return 'the result is printed instead';
    }
  }
}
