import { newMemory, PAGE_BYTES } from '../circuit/wasm';

/** A memory for bit work that is slow in JavaScript. Nothing stays in it from one job to the next. */
export interface Workspace {
  readonly memory: WebAssembly.Memory;
  readonly words: Int32Array;
}

/** Pages cost nothing until they are touched. */
const KEPT_BYTES = 2 ** 24;

let kept: Workspace | undefined;

function newWorkspace(bytes: number): Workspace {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = newMemory({ initial: pages, maximum: pages });
  return { memory, words: new Int32Array(memory.buffer) };
}

/** A memory cannot shrink, so a huge job has one of its own, which is then free to go. */
export const workspaceOf = (bytes = 0): Workspace =>
  bytes > KEPT_BYTES ? newWorkspace(bytes) : (kept ??= newWorkspace(KEPT_BYTES));
