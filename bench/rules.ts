// What other rules and edges cost, on one thread: against Conway's rule, bgolly and a plain engine.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import CellularAutomata from 'cellular-automata';
import { type Board, createBoard, formatPattern, type Options } from '../lib';
import { volume } from '../lib/grid';
import { check, heading, race, report, rounded } from './measure';

/** Each rule or edge beside the least fraction of B3/S23's rate that it should reach. */
const FLAT: [options: Options, atLeast: number][] = [
  [{ rule: 'Day & Night' }, 0.6],
  [{ rule: 'B1357/S02468' }, 0.6],
  [{ rule: 'B1368/S0247' }, 0.6],
  [{ rule: 'B2/S013V' }, 0.6],
  [{ rule: 'B2/S34H' }, 0.6],
  [{ edges: 'dead' }, 0.6],
  [{ edges: 'mirror' }, 0.6],
  [{ edges: 'klein' }, 0.6],
  [{ edges: [{ flip: true, shift: -1 }, 'wrap'] }, 0.6],
  [{ edges: [{ flip: false, shift: 5 }, 'wrap'] }, 0.6],
  [{ edges: 'cross' }, 0.6],
  [{ edges: 'sphere' }, 0.6],
  [{ rule: "Brian's Brain" }, 0.35],
  [{ rule: '345/2/10' }, 0.35],
  [{ rule: 'B2-a/S12' }, 0.15],
  [{ rule: 'B2ce3-jr4iqw5ak6n/S1e2-k3ajnq4ctyz5-ir7c' }, 0.15],
];
const SOLID: typeof FLAT = [
  [{ rule: '4555' }, 0.6],
  [{ rule: '3D1,4,6,9,11..13,20,25/2,5,7,10,16,19' }, 0.6],
  [{ rule: '3D4,5/3E' }, 0.6],
  [{ rule: '3D3..5/4H' }, 0.6],
  [{ edges: 'dead' }, 0.6],
  [{ edges: 'mirror' }, 0.6],
  [{ rule: '445' }, 0.35],
  [{ rule: 'Pyroclastic' }, 0.35],
];

export async function run(): Promise<void> {
  await againstConway([1024, 1024], FLAT, 200);
  await againstConway([128, 128, 128], SOLID, 50);
  heading('Against bgolly, on a 1024² torus');
  await againstGolly('Bosco', 'Larger than Life', 1024, 100);
  await againstGolly("Brian's Brain", 'Generations', 1024, 20);
  await againstGolly('Star Wars', 'Generations', 1024, 20);
  heading('A Moore box on 1024²: cost per unit of radius, against radius 2');
  await growth([2, 4, 8, 16, 32, 64], 1024);
  heading('A cell function, against npm cellular-automata');
  await cellFunction([512, 512]);
  await cellFunction([48, 48, 48]);
}

const soup = (options: Options, density = 0.35): Board =>
  createBoard({ ...options, random: { seed: 1, density } });

const stepping = (board: Board, generations: number) => () =>
  board.step(generations, { threads: 1 });

const rate = ({ shape }: Board, generations: number, milliseconds: number): string =>
  `${rounded((volume(shape) * generations) / milliseconds / 1e3)} M cells/s`;

export async function againstConway(
  shape: number[],
  cases: typeof FLAT,
  generations: number,
): Promise<void> {
  heading(`Against B3/S23 on a ${shape.join('×')} torus`);
  for (const [options, atLeast] of cases) {
    const boards = [soup({ shape, ...options }), soup({ shape })];
    const [ours, conway] = await race(boards.map((board) => stepping(board, generations)));
    const name = JSON.stringify(options.rule ?? options.edges).replaceAll('"', '');
    report(name, rate(boards[0], generations, ours), conway / ours, { atLeast });
  }
}

/** bgolly's time to start and to load the file is measured apart, and taken off. */
export async function againstGolly(
  rule: string,
  algorithm: string,
  size: number,
  generations: number,
): Promise<void> {
  if (spawnSync('bgolly').error) return report(rule, 'needs bgolly');
  const board = soup({ size, rule }, 0.5);
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  const file = join(folder, 'soup.rle');
  writeFileSync(file, formatPattern(board));
  let printed = '';
  const golly = (upTo: number) => () => {
    const args = ['-a', algorithm, '-m', `${upTo}`, file];
    printed = spawnSync('bgolly', args, { encoding: 'utf8' }).stdout;
  };
  const [ours, loading, running] = await race(
    [stepping(board, generations), golly(0), golly(generations)],
    3,
  );
  rmSync(folder, { recursive: true });
  const population = /([\d,]+)\s*$/.exec(printed)?.[1].replaceAll(',', '');
  check(Number(population) === board.step(generations).population, rule);
  report(rule, rate(board, generations, ours), (running - loading) / ours, { atLeast: 10 });
}

export async function growth(radii: number[], size: number): Promise<void> {
  const boards = radii.map((radius) => {
    const share = (fraction: number) => Math.round(fraction * (2 * radius + 1) ** 2);
    const [from, to, most] = [0.28, 0.37, 0.48].map(share);
    return soup({ size, rule: `R${radius},C0,M1,S${from}..${most},B${from}..${to},NM` });
  });
  const times = await race(boards.map((board) => stepping(board, 20)));
  radii.forEach((radius, i) => {
    const perRadius = times[i] / radius / (times[0] / radii[0]);
    report(`Radius ${radius}`, rate(boards[i], 20, times[i]), perRadius, { atMost: 1 });
  });
}

function conway(state: number, neighbours: number[]): number {
  let live = 0;
  for (const neighbour of neighbours) live += neighbour;
  return live === 3 || (state === 1 && live === 2) ? 1 : 0;
}

export async function cellFunction(shape: number[], generations = 4): Promise<void> {
  const board = soup({ shape, rule: conway }, 0.15);
  // The peer gets a copy: one function fed two kinds of array would be slow for both.
  const copy = new Function(`return ${conway}`)() as typeof conway;
  const peer = new CellularAutomata(shape).setOutOfBoundValue('wrap').setRule(copy);
  const start = board.cells();
  const [ours, theirs] = await race([
    stepping(board, generations),
    () => {
      peer.array.data.set(start);
      peer.iterate(generations);
    },
  ]);
  const agrees = board
    .step(generations)
    .cells()
    .every((cell, i) => cell === peer.array.data[i]);
  check(agrees, 'The cell function');
  report(shape.join('×'), rate(board, generations, ours), theirs / ours, { atLeast: 5 });
}
