// Patterns a step at a time, at the edge of a grid, and crowded in 3D.
import { spawnSync } from 'node:child_process';
import { catalogue, createBoard, createPattern, type Pattern } from '../lib';
import { check, heading, race, report, rounded } from './measure';
import { ROOT, withFile } from './pattern-runs';

const ONE_THREAD = { threads: 1 };

const versus = (ours: number, theirs: number) =>
  `${rounded(ours)} ms against ${rounded(theirs)} ms`;

export async function run(): Promise<void> {
  heading('The population of every generation, against bgolly -i 1, start-up aside');
  await series('acorn', 20_000);
  await series('gosper-gun', 100_000);
  heading('A pattern against a board that holds it, on one thread');
  const gun = catalogue('gosper-gun').translate([2460, 0]).withRule('B3/S23:K5000,5000*');
  await againstBoard('A gun at the edge of a Klein bottle', gun, gun, 3000, 1);
  for (const rule of ['4555', 'B4..7/S4..8']) {
    const soup = createBoard({
      size: 128,
      dimensions: 3,
      rule,
      random: { seed: 1, density: 0.25 },
    });
    const start = createPattern(soup, { bounded: false });
    const { min, max } = start.step(100).bounds!;
    const shape = min.map((low, axis) => 2 * Math.max(64, -low, max[axis] + 1) + 16);
    const boxed = start.withGrid({ shape, edges: 'dead' });
    await againstBoard(`A 128³ soup under ${rule}`, start, boxed, 100, 1 / 3);
  }
}

async function series(name: string, generations: number): Promise<void> {
  const lastLine = (program: string, ...args: (string | number)[]) =>
    spawnSync(program, args.map(String), { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 })
      .stdout?.trimEnd()
      .split('\n')
      .at(-1);
  const csv = (count: number) => () =>
    lastLine(process.execPath, 'dist/cli.js', 'run', name, '-g', count, '--csv');
  const loop = () => {
    let [pattern, population] = [catalogue(name), 0];
    for (let i = 0; i < generations; i++) ({ population } = pattern = pattern.step(1, ONE_THREAD));
    return population;
  };
  await withFile(catalogue(name), 'rle', async (file) => {
    const golly = () => lastLine('bgolly', '-i', 1, '-m', generations, file);
    const expected = golly()?.replaceAll(',', '').replace(': ', ',');
    if (!expected) return report(name, "needs Debian's golly");
    check(csv(generations)() === expected && `${generations},${loop()}` === expected, name);
    const rounds = generations > 50_000 ? 1 : 5;
    const [whole, startUp, looped, theirs] = await race(
      [csv(generations), csv(1), loop, golly],
      rounds,
    );
    const ours = whole - startUp;
    report(`run ${name} --csv`, versus(ours, theirs), theirs / ours, { atLeast: 1 });
    report('step() and population in a loop', versus(looped, theirs), looped / theirs, {
      atMost: 3,
    });
  });
}

async function againstBoard(
  work: string,
  pattern: Pattern,
  boxed: Pattern,
  generations: number,
  atLeast: number,
): Promise<void> {
  const populations = new Set<number>();
  const [ours, theirs] = await race(
    [pattern, boxed.toBoard()].map(
      (start) => () => populations.add(start.step(generations, ONE_THREAD).population),
    ),
    3,
  );
  check(populations.size === 1, work);
  report(work, versus(ours, theirs), theirs / ours, { atLeast: +atLeast.toFixed(2) });
}
