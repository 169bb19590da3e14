// What surrounds the kernel: single steps, reading a board, compiling, and memory.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type Board, createBoard } from '../lib';
import { check, heading, OwnTime, race, report, rounded } from './measure';
import { busyBoard, inG, rateOf } from './soups';

const ONE_THREAD = { threads: 1 };
/** Sides and generations, on both sides of where machine code starts to pay. */
const JOBS = [
  [64, 1000],
  [1024, 3000],
  [1024, 15_000],
  [4096, 300],
  [4096, 1000],
  [16_384, 20],
  [16_384, 100],
];
const CUBE = [256, 256, 256];

export async function run(): Promise<void> {
  heading('A 256³ board, against generations taken in one call');
  const busy = busyBoard(CUBE);
  const batch = () => busy.step(200, ONE_THREAD);
  let last = busy;
  const [batched, singly] = await race([
    batch,
    () => {
      last = busy;
      for (let i = 0; i < 200; i++) last = last.step(1, ONE_THREAD);
    },
  ]);
  check(last.equals(batch()), 'Stepping singly');
  report('step() for each generation', inG(rateOf(busy, 200, singly)), batched / singly, {
    atLeast: 0.5,
  });

  // Under this rule nothing changes, so each step gives a board a tenth full that was never read.
  const still = { birth: [], survival: [...Array(27).keys()] };
  const tenth = createBoard({ shape: CUBE, rule: still, random: { seed: 1, density: 0.1 } }).step();
  const reading = (read: (board: Board) => unknown) => () => {
    const board = tenth.step(1, ONE_THREAD);
    const start = performance.now();
    read(board);
    return new OwnTime(performance.now() - start);
  };
  const reads: [string, (board: Board) => unknown, number][] = [
    ['cells()', (board) => board.cells(), 25],
    ['coords()', (board) => board.coords(), 25],
    ['population', (board) => board.population, 2],
  ];
  for (const [name, read, atMost] of reads) {
    const [time, batched] = await race([reading(read), batch], 12);
    report(
      `${name}, a tenth full`,
      `${rounded(time)} ms`,
      time / (batched / 200),
      { atMost },
      ' gen',
    );
  }

  heading('Two 4096² boards, against generations taken in one call');
  const flat = busyBoard([4096, 4096]);
  const [comparing, stepping] = await race([
    () => {
      const [a, b] = [4, 5].map((generations) => flat.step(generations, ONE_THREAD));
      const start = performance.now();
      check(a.xor(b).population > 0, 'xor');
      return new OwnTime(performance.now() - start);
    },
    () => flat.step(200, ONE_THREAD),
  ]);
  const generations = comparing / (stepping / 200);
  report('a.xor(b).population', `${rounded(comparing)} ms`, generations, { atMost: 10 }, ' gen');

  heading('Whole processes, with machine code against without');
  for (const [size, generations] of JOBS) {
    const job = `life.createBoard({ size: ${size}, random: { seed: 1 } }).step(${generations})`;
    const populations = new Set<number>();
    const [on, off] = await race(
      ['', 'off'].map((GAME_OF_LIFE_N_MACHINE_CODE) => () => {
        const script = `console.log(${job}.population)`;
        populations.add(inNewProcess<number>(script, { GAME_OF_LIFE_N_MACHINE_CODE }));
      }),
    );
    check(populations.size === 1, job);
    const measured = `${rounded(on)} ms against ${rounded(off)} ms`;
    report(`${size}², ${generations} generations`, measured, on / off, { atMost: 1.05 });
  }

  heading('The first step, with packing and compiling');
  for (const shape of [
    [100, 100],
    [1000, 1000],
    [100, 100, 100],
    [32, 32, 32, 32],
  ]) {
    const rules = ['B36/S23', 'B35/S236', 'B368/S245', 'B37/S23'].map((rule) =>
      rule.replace(/(\d)(?=\d)/g, '$1,'),
    );
    const [time] = await race(
      [() => createBoard({ shape, rule: rules.pop(), alive: [0] }).step(20, ONE_THREAD)],
      rules.length,
    );
    report(`A new rule on ${shape.join('×')}, 20 generations`, `${rounded(time)} ms`);
  }

  heading('Memory');
  const peak = inNewProcess<number>(`
    let board = life.createBoard({ size: 1024, dimensions: 3, random: { seed: 1, density: 0.02 } });
    for (let i = 0; i < 5; i++) board = board.step(4, { threads: 1 });
    console.log(process.resourceUsage().maxRSS / 1024);`);
  report('1024³, five calls of step: peak', '', peak, { atMost: 700 }, ' MB');
  growth(
    '100,000 frames of 64²',
    100_000,
    'const game = life.gameFactory({ size: 64, random: { seed: 1 } })',
    'game.next()',
  );
  growth(
    '10,000 rules on 400²',
    10_000,
    'const counts = (bits) => [1, 2, 3, 4, 5, 6, 7].filter((n) => (bits >> (n - 1)) & 1)',
    'life.createBoard({ size: 400, alive: [0], rule: { birth: counts(i), survival: counts(i >> 7) } }).step()',
  );
}

/** Runs a script against the built package, and gives the JSON that it prints. */
function inNewProcess<Printed>(script: string, settings = {}): Printed {
  const args = ['--expose-gc', '-e', `const life = require('game-of-life-n'); ${script}`];
  const [cwd, env] = [join(__dirname, '..'), { ...process.env, ...settings }];
  return JSON.parse(execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8' }));
}

function growth(work: string, times: number, setUp: string, once: string): void {
  const sizes = inNewProcess<number[]>(`${setUp};
    const sizes = [];
    for (let i = 1; i <= ${times}; i++) {
      ${once};
      if (i % ${times / 5} === 0) (gc(), sizes.push(process.memoryUsage.rss() / 2 ** 20));
    }
    console.log(JSON.stringify(sizes));`);
  // The first fifths show V8 growing its nursery to full size, whatever the program.
  report(
    `${work}: last fifth to third`,
    `${sizes.map(rounded).join(', ')} MB`,
    sizes[4] / sizes[2],
    { atMost: 1.1 },
  );
}
