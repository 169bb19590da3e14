// What differs between Node and a browser, whose builds take platform.browser.ts in place of this.
// Node's modules are fetched at the moment of need, which keeps them out of start-up.
import type { Worker } from 'node:worker_threads';
import { quotaOfCores } from './cpu-quota';
import { LifeError } from './errors';
import { withGate } from './gate';

const builtin = globalThis.process?.getBuiltinModule;

let cores: number | undefined;

/** How many threads can run at once. Node 20 does not heed a container's quota by itself. */
export const coreCount = (): number =>
  (cores ??= Math.min(builtin?.('node:os').availableParallelism() ?? 1, quotaOfCores(textOf)));

export function textOf(path: string): string | undefined {
  try {
    return builtin('node:fs').readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

/** The scripts of threads lie beside this file. A user's own bundle has none. */
function scriptOf(name: string): string | undefined {
  if (!builtin || typeof __filename !== 'string') return undefined;
  const { extname, join } = builtin('node:path');
  const script = join(__dirname, 'workers', name + extname(__filename));
  return textOf(script) === undefined ? undefined : script;
}

/** Throws if it is not installed. A bundler does not see this, and so leaves it out. */
export const optionalPackage = (name: string): unknown =>
  builtin('node:module').createRequire(__filename)(name);

const starters = new Map<string, (() => Worker) | undefined>();

/** A way to start threads that run one of the scripts in workers/, if there is one here. */
export function threadStarter(name: 'board' | 'search'): (() => Worker) | undefined {
  if (!starters.has(name)) {
    const script = scriptOf(name);
    starters.set(
      name,
      script === undefined ? undefined : () => withGate((data) => startThread(script, data)),
    );
  }
  return starters.get(name);
}

function startThread(script: string, workerData: unknown): Worker {
  const { Worker } = builtin('node:worker_threads');
  if (!script.endsWith('.ts')) return new Worker(script, { execArgv: [], workerData });
  // Run from source, a thread needs this project's ts-node and settings, wherever it was started.
  const { resolve } = builtin('node:module').createRequire(script);
  return new Worker(script, {
    workerData,
    execArgv: ['-r', resolve('ts-node/register/transpile-only')],
    env: { ...process.env, TS_NODE_CWD: __dirname },
  });
}

/** A way to start threads that help to step a board, and do not keep the process alive. */
export function boardThreadStarter(): BoardThreadStarter | undefined {
  const start = threadStarter('board');
  return (
    start &&
    ((onGone) => {
      const worker = start().on('error', onGone).on('exit', onGone);
      worker.unref();
      return worker;
    })
  );
}

export type BoardThreadStarter = (onGone: () => void) => {
  postMessage(message: unknown): void;
  terminate(): unknown;
};

/** The package's name is an argument, and bundlers are told to leave it to Node. */
export async function openGpu(name = 'webgpu'): Promise<GPU> {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  const dawn: { create(flags: string[]): GPU } = await import(
    /* @vite-ignore */ /* webpackIgnore: true */ name
  ).catch((cause: Error) => {
    throw new LifeError(
      `The GPU needs the package webgpu, which did not load: run npm install webgpu`,
      { cause },
    );
  });
  return dawn.create([]);
}
