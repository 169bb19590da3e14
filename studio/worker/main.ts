// The engine's side of the connection. Each request is finished before the next is begun.
import type { Scene } from '../model/scene';
import { inStudioWords } from '../model/wording';
import { Service } from './service';

export type Request = { readonly name: keyof Service; readonly args: readonly unknown[] };
export type Reply = { readonly value: unknown } | { readonly error: string };

const engine = new Service();
let queue = Promise.resolve();

async function answer({ name, args }: Request): Promise<void> {
  try {
    const value: unknown = await Reflect.apply(engine[name], engine, args);
    const { cells, trail } = name === 'look' ? (value as Scene).frame : {};
    const transfer = [cells, trail].flatMap((bytes) => (bytes ? [bytes.buffer] : []));
    postMessage({ value } satisfies Reply, { transfer });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ error: inStudioWords(message) } satisfies Reply);
  }
}

onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => answer(data));
};
