import { setTimeout as sleep } from 'node:timers/promises';
import { linesOf } from '../render/terminal';
import { viewer } from '../render/viewer';
import type { Space } from '../space';

interface WatchOptions {
  /** With none, it runs until the signal aborts. */
  readonly generations?: number | bigint;
  readonly fps?: number;
  readonly signal?: AbortSignal;
  /** @default process.stdout */
  readonly screen?: NodeJS.WriteStream;
}

const [HIDE_CURSOR, SHOW_CURSOR] = ['\x1b[?25l', '\x1b[?25h'];
const [CLEAR_LINE, CLEAR_BELOW] = ['\x1b[K', '\x1b[J'];

/**
 * Animates a run in place, leaves its last frame on the screen, and returns that generation. What
 * is not a terminal gets the frames as plain text, one after another.
 */
export async function watch(start: Space, options: WatchOptions = {}): Promise<Space> {
  const { generations = Infinity, fps = 15, signal, screen = process.stdout } = options;
  const depth = screen.isTTY ? screen.getColorDepth() : 1;
  const write = (text: string) => new Promise((done) => screen.write(text, done));
  const view = viewer({ slices: depth < 8 });
  // An endless run at full speed would soon fill a disk.
  const pause = screen.isTTY || generations === Infinity ? 1000 / fps : 0;
  let [now, rewind] = [start, HIDE_CURSOR];
  try {
    for (let shown = 0; ; shown++) {
      const due = performance.now() + pause;
      const [columns, rows] = [screen.columns || 80, screen.rows || 24];
      // One column is spare, or clearing the line would erase it; two rows are, for the status.
      const picture = view(now, [columns - 1, 2 * Math.max(rows - 2, 2)]);
      const status = `generation ${now.exact.generation}  population ${now.exact.population}  ${now.rule.toString(now.dimensions)}`;
      const lines = [...linesOf(picture, depth), status.slice(0, columns - 1)];
      if (screen.isTTY) {
        await write(`${rewind}${lines.join(`${CLEAR_LINE}\n`)}${CLEAR_BELOW}\n`);
        rewind = `\r\x1b[${lines.length}A`;
      } else await write(`${lines.join('\n')}\n`);
      if (shown >= generations) return now;
      const next = now.step();
      await sleep(Math.max(0, due - performance.now()), undefined, { signal }).catch(() => {});
      if (signal?.aborted) return now;
      now = next;
    }
  } finally {
    if (screen.isTTY) await write(SHOW_CURSOR);
  }
}
