// V8 reserves 10 GB of address space for each WebAssembly memory unless Node starts with a flag.
// Job schedulers limit that space, so under a limit the command starts itself again with the flag.
import { textOf } from '../platform';

const FLAG = '--disable-wasm-trap-handler';

/** A terminal signals both processes, so a stop is passed on as a signal that may come twice. */
export const PASSED_ON_STOP = 'SIGUSR2';

export const needsRestart = (): boolean =>
  !process.execArgv.includes(FLAG) &&
  /^Max address space +\d/m.test(textOf('/proc/self/limits') ?? '');

export async function restart(): Promise<void> {
  const [{ spawn }, { constants }] = await Promise.all([
    import('node:child_process'),
    import('node:os'),
  ]);
  const args = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { stdio: 'inherit' });
  let received: NodeJS.Signals | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => child.kill(received ? signal : ((received = signal), PASSED_ON_STOP)));
  }
  child.on('exit', (status, signal) => {
    const cause = status === 0 ? undefined : (received ?? signal);
    process.exitCode = cause ? 128 + constants.signals[cause] : status!;
  });
}
