import { createBoard, createPattern } from '../../lib';
import { watch } from '../../lib/cli/watch';
import { GLIDER } from '../render/pictures';

function screenOf(properties = {}) {
  const writes = [];
  const write = (text, done) => (writes.push(text), done());
  return { writes, write, columns: 40, rows: 10, ...properties };
}

const terminal = (depth = 24) => screenOf({ isTTY: true, getColorDepth: () => depth });
const cellsIn = (text) => [...text].reduce((n, c) => n + ({ '▀': 1, '▄': 1, '█': 2 }[c] ?? 0), 0);

it('writes plain frames to a pipe, and returns the last generation', async () => {
  const screen = screenOf({ rows: 4 });
  const board = createBoard({ shape: [6, 4], alive: GLIDER, edges: 'dead' });
  expect(await watch(board, { generations: 1n, screen })).toEqual(board.step());
  expect(screen.writes).toEqual([
    ' ▀▄\n▀▀▀\ngeneration 0  population 5  B3/S23\n',
    '▄ ▄\n █▀\ngeneration 1  population 5  B3/S23\n',
  ]);
});

it('follows a spaceship off the screen', async () => {
  const screen = screenOf();
  await watch(createPattern({ alive: GLIDER }), { generations: 120, screen });
  expect(screen.writes).toHaveLength(121);
  expect(Math.min(...screen.writes.map(cellsIn))).toBeGreaterThanOrEqual(5);
});

it('scrolls a 1D run upwards', async () => {
  const screen = screenOf({ rows: 4 });
  await watch(createBoard({ shape: [30], rule: 'W240', alive: [0] }), { generations: 5, screen });
  expect(screen.writes[5]).toMatch(/^ {2}▀▄\n {4}▀▄\n/);
});

it.each([[[500]], [[300, 300]], [[40, 40, 40]], [[8, 8, 8, 8]]])(
  'redraws %j in place, within the terminal',
  async (shape) => {
    const screen = terminal(shape.length % 2 ? 8 : 24);
    const board = createBoard({ shape, rule: 'B1/S1', random: { seed: 1 } });
    await watch(board, { generations: 1, fps: 1000, screen });
    const [first, second, last] = screen.writes;
    const lines = first.split('\n').slice(0, -1);
    // eslint-disable-next-line no-control-regex
    const widths = lines.map((line) => line.replace(/\x1b\[[\d;?]*[a-z]/gi, '').length);
    expect(lines.length).toBeLessThan(10);
    expect(Math.max(...widths)).toBeLessThan(40);
    expect(second.startsWith(`\r\x1b[${lines.length}A`)).toBe(true);
    expect(last).toBe('\x1b[?25h');
  },
);

it('stops at the generation shown when aborted, and gives the cursor back', async () => {
  const [screen, controller] = [terminal(), new AbortController()];
  const { write } = screen;
  screen.write = (text, done) => {
    if (text.includes('generation 2')) controller.abort();
    write(text, done);
  };
  const board = createBoard({ size: 8, alive: GLIDER });
  const last = await watch(board, { fps: 1000, screen, signal: controller.signal });
  expect(last.generation).toBe(2);
  expect(screen.writes.at(-1)).toBe('\x1b[?25h');
});
