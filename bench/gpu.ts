// The GPU, with upload and read-back aside. The targets are for an NVIDIA H100.
import type { PlaneCells } from '../lib/cells/plane-cells';
import { GpuEngine } from '../lib/engine/gpu';
import { openDevice } from '../lib/engine/gpu/device';
import { lawOf } from '../lib/rule/bind';
import { withParts } from '../lib/space';
import { partsOf } from '../lib/space/parts';
import { check, heading, race, report, rounded } from './measure';
import { busyBoard, inG, rateOf } from './soups';

const GENERATIONS = 1000;
const ROUNDS = 3;

const BOARDS: [size: number, dimensions: number, atLeast?: number][] = [
  [65536, 2, 24],
  [1024, 3, 10],
  [192, 4, 3],
  [4096, 2],
  [256, 3],
  [40, 5],
];

export async function run(): Promise<void> {
  const { description, device } = (await openDevice()).adapterInfo;
  heading(
    `${GENERATIONS} generations on ${device} (${description}), checked against every core of the CPU`,
  );
  for (const [size, dimensions, atLeast] of BOARDS) {
    const board = busyBoard(Array<number>(dimensions).fill(size));
    const gpu = await GpuEngine.open(board.grid, lawOf(board.rule, dimensions));
    let cells = partsOf(board).cells as PlaneCells;
    const advance = (generations: number) => async () =>
      ({ cells } = await gpu.advance(cells, { generations, deadline: Infinity }));
    // The first round also uploads the board and compiles the shaders.
    const [reading, all] = await race([advance(0), advance(GENERATIONS)], ROUNDS);
    const [time, result] = [all - reading, withParts(board, { cells })];
    gpu.close();
    let expected = board;
    const [cpu] = await race([() => (expected = expected.step(GENERATIONS))], ROUNDS);
    check(result.population > 0 && result.equals(expected), board.shape.join('×'));
    const measured = `${rounded(time)} ms; the CPU does ${inG(rateOf(board, GENERATIONS, cpu))}`;
    report(
      board.shape.join('×'),
      measured,
      rateOf(board, GENERATIONS, time) / 1e12,
      atLeast ? { atLeast } : undefined,
      ' T',
    );
  }
}
