// V8 reserves 10 GB of address space for each WebAssembly memory unless Node starts with a flag.
// Job schedulers limit that space, so under a limit the command starts itself again with the flag.
import { textOf } from '../platform';

const FLAG = '--disable-wasm-trap-handler';

/** Ctrl-C reaches both processes, and a second one kills, so the first is passed on as this. */
export const PASSED_ON_STOP = 'SIGUSR2';

export const needsRestart = (): boolean =>
  !process.execArgv.includes(FLAG) &&
  /^Max address space +\d/m.test(textOf('/proc/self/limits') ?? '');

export async function restart(): Promise<void> {
  const { spawn } = await import('node:child_process');
  const { constants } = await import('node:os');
  const args = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: 'inherit' });
  let received: NodeJS.Signals | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      child.kill(received ? signal : PASSED_ON_STOP);
      received ??= signal;
    });
  }
  child.on('exit', (status, signal) => {
    const cause = status === 0 ? undefined : (received ?? signal);
    process.exitCode = cause ? 128 + constants.signals[cause] : status!;
  });
}
