// The dense kernel on one thread: against lifealg, and at each width of vector.
import { execFileSync } from 'node:child_process';
import { type Board, createBoard } from '../lib';
import type { PlaneCells } from '../lib/cells/plane-cells';
import { DenseEngine } from '../lib/engine/dense';
import { runLong } from '../lib/engine/dense/long-run';
import { nativeVectorBytes } from '../lib/engine/native';
import { volume } from '../lib/grid';
import { lawOf } from '../lib/rule/bind';
import { partsOf } from '../lib/space/parts';
import { check, heading, OwnTime, race, report } from './measure';
import { busyBoard, checkConway, inG, randomShape, rateOf } from './soups';

const GENERATIONS = 200;
const SHAPES = [
  [4096, 4096],
  [256, 256, 256],
  [64, 64, 64, 64],
];
const RULES = ['345/2/4', '345/2/10', 'B2-a/S12', 'Bosco'];
/** Each instruction set, its vector's bytes, and the gain on WebAssembly that it should show. */
const WIDTHS = [
  ['AVX2', 32, 1.7],
  ['AVX-512', 64, 2.5],
] as const;

export async function run(): Promise<void> {
  heading('4096², against the fastest algorithms of lifealg');
  await againstLifealg(4096, 500);
  heading(`Machine code against WebAssembly, ${GENERATIONS} generations`);
  if (!nativeVectorBytes()) report('Machine code', 'cannot run here');
  const drawn = [2, 2, 3, 3, 4, 4, 5, 6].map((dimensions) => randomShape(dimensions, 4e6, 16e6));
  for (const shape of [...SHAPES, ...drawn]) {
    const board = busyBoard(shape);
    checkConway(board.step(GENERATIONS - 1), board.step(GENERATIONS));
    await widths(shape.join('×'), board);
  }
  for (const rule of RULES)
    await widths(rule, createBoard({ size: 2048, rule, random: { seed: 1, density: 0.35 } }));
}

/** `LIFEALG` names the program of github.com/rokicki/lifealg, built for this processor. */
async function againstLifealg(size: number, generations: number): Promise<void> {
  const [program, board] = [process.env.LIFEALG, busyBoard([size, size])];
  const peer = (algorithm: string) => () => {
    const args = `-w ${size} -h ${size} -m ${generations} -i 100 -r ${algorithm}`.split(' ');
    const printed = execFileSync(program!, args, { encoding: 'utf8' });
    return new OwnTime(1000 * Number(/Final pop is \d+ time (\S+)/.exec(printed)![1]));
  };
  const peers = program ? ['avx2', 'avx22', 'avx23'].map(peer) : [];
  const [ours, ...theirs] = await race([() => board.step(generations, { threads: 1 }), ...peers]);
  checkConway(board.step(generations - 1), board.step(generations));
  const best = Math.min(...theirs);
  const rates = [ours, best].map((time) => inG(rateOf(board, generations, time)));
  if (program) report(`${size}²`, rates.join(' against '), best / ours, { atLeast: 2 });
  else report(`${size}²`, `${rates[0]}; the peer needs LIFEALG`);
}

async function widths(work: string, board: Board): Promise<void> {
  const here = WIDTHS.filter(([, vectorBytes]) => vectorBytes <= nativeVectorBytes());
  const targets = [{}, ...here.map(([, vectorBytes]) => ({ vectorBytes, isNative: true }))];
  const runs = targets.map((target) => {
    const engine = DenseEngine.compile(board.grid, lawOf(board.rule, board.dimensions), target);
    if (typeof engine === 'string') throw new Error(`${work}: ${engine}`);
    const step = (cells: PlaneCells, generations: number) =>
      runLong(engine, cells, { generations, deadline: Infinity, threads: 1 }).cells;
    const laidOut = step(partsOf(board).cells as PlaneCells, 4);
    return () => step(laidOut, GENERATIONS);
  });
  const ends = runs.map((each) => each());
  check(
    ends.every((cells) => cells.equals(ends[0])),
    work,
  );
  const [wasm, ...natives] = await race(runs, volume(board.shape) > 2 ** 23 ? 5 : 7);
  const rate = (time: number) => inG(rateOf(board, GENERATIONS, time));
  if (here.length === 0) report(work, rate(wasm));
  here.forEach(([name, , atLeast], i) => {
    const measured = `${rate(natives[i])} against ${rate(wasm)}`;
    report(`${work}, ${name}`, measured, wasm / natives[i], { atLeast });
  });
}
