import type { Reply, Request } from '../worker/main';
import type { Service } from '../worker/service';

export interface Connection {
  /** Calls are answered in the order they were made. */
  call<Name extends keyof Service>(
    name: Name,
    ...args: Parameters<Service[Name]>
  ): Promise<Awaited<ReturnType<Service[Name]>>>;
  close(): void;
}

/** Starts an engine in a worker of its own. */
export function connect(): Connection {
  const worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
  const waiting: ((reply: Reply) => void)[] = [];
  let failure: Reply | undefined;
  worker.onmessage = ({ data }: MessageEvent<Reply>) => waiting.shift()?.(data);
  worker.onerror = () => {
    failure = { error: 'The engine stopped. Reload the page to go on from the last saved scene' };
    for (const answer of waiting.splice(0)) answer(failure);
  };
  return {
    call: (name, ...args) =>
      new Promise((resolve, reject) => {
        const answer = (reply: Reply) =>
          'error' in reply ? reject(new Error(reply.error)) : resolve(reply.value as never);
        if (failure) return answer(failure);
        worker.postMessage({ name, args } satisfies Request);
        waiting.push(answer);
      }),
    close: () => worker.terminate(),
  };
}

export const engine = connect();
