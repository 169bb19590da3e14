// Unbounded patterns against bgolly, on one thread and with no engine named.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { catalogue, createBoard, createPattern, LifeError, parsePattern } from '../lib';
import { check, heading, race, report, rounded } from './measure';
import { bests, geometricMean, golly, ours, ROOT, versus, withFile } from './pattern-runs';

const GOLLY = '/usr/share/golly/Patterns';

/** The files of Golly's folders that are two-state and unbounded, which both its algorithms run. */
const filesIn = (folders: string[]): string[] =>
  folders
    .flatMap((folder) => readdirSync(join(GOLLY, folder)).map((name) => join(GOLLY, folder, name)))
    .filter((file) => {
      try {
        const { rule, grid } = parsePattern(readFileSync(file));
        return rule.states === 2 && grid === undefined;
      } catch (error) {
        if (error instanceof LifeError) return false;
        throw error;
      }
    });

export async function soup(size: number, generations: number): Promise<void> {
  const board = createBoard({ size, random: { seed: 1, density: 1 / 3 } });
  const work = `A ${size}² soup, ${generations} generations`;
  const [mine, theirs] = await withFile(createPattern(board, { bounded: false }), 'rle', (file) =>
    bests(
      work,
      [() => ours(file, generations, ''), () => golly(file, generations, 'QuickLife')],
      'whole',
    ),
  );
  const measured = `${rounded(mine.whole)} ms against ${rounded(theirs.whole)} ms`;
  report(work, measured, theirs.whole / mine.whole, { atLeast: 4 });
}

export function classics(files: string[], generations: number): void {
  const ratios = files.map((file) => {
    const peers = ['QuickLife', 'HashLife'].map((name) => () => golly(file, generations, name));
    const [mine, quick, hash] = bests(file, [() => ours(file, generations), ...peers]);
    const theirs = quick.stepping < hash.stepping ? quick : hash;
    report(basename(file), versus(mine, theirs), theirs.stepping / mine.stepping);
    return theirs.stepping / mine.stepping;
  });
  report('Geometric mean', '', geometricMean(ratios), { atLeast: 2 });
  report('Worst', '', Math.min(...ratios), { atLeast: 0.8 });
}

export async function longRuns(files: string[], generations: number): Promise<void> {
  const idle = await withFile(catalogue('glider'), 'rle', (file) => [
    ours(file, generations, '').memory,
    golly(file, generations, 'HashLife').memory,
  ]);
  const rows = files.flatMap((file) => {
    const [mine, cold, theirs] = bests(file, [
      () => ours(file, generations),
      () => ours(file, generations, ''),
      () => golly(file, generations, 'HashLife'),
    ]);
    const speed = theirs.stepping / mine.stepping;
    const isDecided = (mine.population ?? theirs.population) !== undefined;
    report(basename(file), versus(mine, theirs), isDecided ? speed : undefined);
    const whole = Math.max(cold.whole, theirs.whole) < 1000 ? [] : [theirs.whole / cold.whole];
    const memory = Math.max(1024, cold.memory - idle[0]) / Math.max(1024, theirs.memory - idle[1]);
    return isDecided ? [{ speed, whole, memory }] : [];
  });
  report('Geometric mean', '', geometricMean(rows.map(({ speed }) => speed)), { atLeast: 2 });
  report('Worst', '', Math.min(...rows.map(({ speed }) => speed)), { atLeast: 0.8 });
  const wholes = rows.flatMap(({ whole }) => whole);
  if (wholes.length > 0) {
    report('Worst whole process of a second or more', '', Math.min(...wholes), { atLeast: 0.8 });
  }
  const memories = rows.map(({ memory }) => memory);
  if (memories.some(Number.isNaN)) return report('Peak memory', 'needs GNU time');
  const worst = `at worst ${rounded(Math.max(...memories))}×`;
  report('Peak memory above idle, geometric mean', worst, geometricMean(memories), { atMost: 2 });
}

export async function gliders(names: string[]): Promise<void> {
  const command = (...args: string[]) =>
    spawnSync(process.execPath, ['dist/cli.js', ...args], { cwd: ROOT, encoding: 'utf8' }).stdout;
  for (const name of names) {
    let printed = '';
    const [flight, startUp] = await race([
      () => (printed = command('run', name, '-g', `${2n ** 60n}`, '--json')),
      () => command('--version'),
    ]);
    const { generation, population } = JSON.parse(printed) as Record<string, unknown>;
    check(generation === `${2n ** 60n}` && population === catalogue(name).population, name);
    const measured = `${rounded(flight)} ms against ${rounded(startUp)} ms`;
    report(name, measured, flight / startUp, { atMost: 10 });
  }
}

export async function run(): Promise<void> {
  heading("Gliders for 2^60 generations, against the command's start-up");
  if (!existsSync(join(ROOT, 'dist/cli.js'))) return report('Patterns', 'needs npm run build');
  await gliders(['glider-4555', 'glider-5766', 'glider-4d']);
  if (!existsSync(GOLLY)) return report('Against bgolly', "needs Debian's golly");
  heading("Unbounded chaos, against bgolly's QuickLife, as whole processes");
  await soup(4096, 1000);
  heading(
    "Methuselahs, guns and breeders for 30,000 generations, against bgolly's better algorithm",
  );
  classics(filesIn(['Life/Methuselahs', 'Life/Guns', 'Life/Breeders']), 30_000);
  heading("Golly's HashLife folder for 2^20 generations, against bgolly's HashLife");
  await longRuns(filesIn(['HashLife']), 2 ** 20);
}
