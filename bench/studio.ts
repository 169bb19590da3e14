// The studio's own work for a frame: the worker's share here, and the page's in Chromium.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createBoard } from '../lib';
import { volume } from '../lib/grid';
import { starter } from '../studio/model/form';
import { Engine } from '../studio/worker/engine';
import { check, heading, report, rounded } from './measure';
import { inChromium } from './studio-page';

const BUSY = [
  { shape: [2048, 2048], rule: 'B3/S23' },
  { shape: [96, 96, 96], rule: 'proportional' },
  { shape: [24, 24, 24, 24], rule: 'proportional' },
];
const SOUP = { seed: '1', density: 0.3 };
const FRAMES = 60;

function busyEngine({ shape, rule }: (typeof BUSY)[number]): Engine {
  const engine = new Engine();
  engine.apply({
    kind: 'configure',
    form: { ...starter(shape.length), shape: shape.join('x'), rule },
  });
  engine.apply({ kind: 'fill', ...SOUP });
  return engine;
}

/** Steps, fills the buffers with history on, and transfers them as the worker does. */
async function frameOf(engine: Engine): Promise<Uint8Array> {
  await engine.step({ generations: 1, setsOut: false, history: true, gpu: false });
  const scene = engine.look({ history: true, previous: false });
  const { cells, trail } = scene.frame;
  return structuredClone(scene, { transfer: [cells.buffer, trail!.buffer] as ArrayBuffer[] }).frame
    .cells;
}

async function frames(board: (typeof BUSY)[number]): Promise<void> {
  const engine = busyEngine(board);
  const times = [];
  let cells = await frameOf(engine);
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now();
    cells = await frameOf(engine);
    times.push(performance.now() - start);
  }
  const expected = createBoard({ ...board, random: SOUP }).step(FRAMES + 1);
  check(Buffer.compare(cells.subarray(0, volume(board.shape)), expected.cells()) === 0, 'A frame');
  const alive = `${rounded((100 * expected.population) / volume(board.shape))}% alive, median of ${FRAMES}`;
  report(
    board.shape.join('×'),
    alive,
    times.sort((a, b) => a - b)[FRAMES / 2],
    { atMost: 16 },
    ' ms',
  );
}

async function memory(): Promise<void> {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc') as () => void;
  const engine = busyEngine(BUSY[0]);
  const heldAfter = async (count: number) => {
    for (let frame = 0; frame < count; frame++) await frameOf(engine);
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 2 ** 20;
  };
  const [early, late] = [await heldAfter(500), await heldAfter(1500)];
  report(
    'Memory from frame 500 to 2,000',
    `${rounded(early)} MB, then ${rounded(late)} MB`,
    late / early,
    { atMost: 1.1 },
  );
}

export async function run(): Promise<void> {
  heading("The studio's work per frame: step, history, buffers and transfer");
  for (const board of BUSY) await frames(board);
  await memory();
  await inChromium(BUSY);
}
