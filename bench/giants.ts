// Large built patterns against bgolly's HashLife, as whole processes. `GIANTS` names a folder of them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatPattern, parsePattern } from '../lib';
import { check, heading, OwnTime, race, report, rounded } from './measure';
import { bests, geometricMean, golly, launch, ours, withFile } from './pattern-runs';

/** A run lasts the first power of two generations that takes bgolly this long. */
const LONG_MS = 1000;

export async function run(): Promise<void> {
  heading("Giants, against bgolly's HashLife: whole processes");
  const folder = process.env.GIANTS;
  if (!folder) return report('Giants', 'needs GIANTS, a folder of macrocell files');
  const names = readdirSync(folder).filter((name) => /\.mc(\.gz)?$/.test(name));
  const rows = names.map((name) => stepping(name, join(folder, name))).filter((row) => !!row);
  const columns = [0, 1, 2].map((column) => rows.map((row) => row[column]));
  report('One thread, geometric mean', '', geometricMean(columns[0]), { atLeast: 1.5 });
  report('Two threads, geometric mean', '', geometricMean(columns[1]), { atLeast: 2 });
  report('Worst on one thread', '', Math.min(...columns[0]), { atLeast: 1 });
  report('Peak memory, at worst', '', Math.max(...columns[2]), { atMost: 1 });

  heading('Loading and saving them, start-up aside');
  for (const name of names) await saving(name, join(folder, name));
  heading('The difference of two generations');
  for (const name of names) {
    const start = parsePattern(readFileSync(join(folder, name)));
    const [a, b] = [8, 16].map((generations) => start.step(generations));
    const [time] = await race([() => check(a.xor(b).population > 0, name)], 1);
    report(name, '', time, undefined, ' ms');
  }
}

/** How much faster one thread and two are, and how much memory one takes. */
function stepping(name: string, file: string): number[] | undefined {
  let exponent = 8;
  while (golly(file, 2 ** exponent, 'HashLife').whole < LONG_MS) {
    if ((exponent += 2) > 40) return void report(name, 'is never slow');
  }
  const generations = 2 ** exponent;
  const mine = [1, 2].map((threads) => () => ours(file, generations, '', threads));
  const [one, two, theirs] = bests(
    name,
    [...mine, () => golly(file, generations, 'HashLife')],
    'whole',
  );
  const [times, memories] = [
    [one, two, theirs].map(({ whole }) => rounded(whole / 1000)),
    [one, theirs].map(({ memory }) => Math.round(memory / 1024)),
  ];
  const measured = `${times[0]} and ${times[1]} s against ${times[2]}; ${memories.join(' MB against ')}`;
  report(`${name}, 2^${exponent}`, measured, theirs.whole / one.whole);
  return [theirs.whole / one.whole, theirs.whole / two.whole, one.memory / theirs.memory];
}

async function saving(name: string, file: string): Promise<void> {
  const pattern = parsePattern(readFileSync(file));
  await withFile(pattern, 'mc', async (plain) => {
    const [bytes, end] = [readFileSync(plain), `${pattern.generation}`];
    const args = ['-q', '-q', '-a', 'HashLife', '-m', end, '-o', `${plain}.mc`, plain];
    const [mine, theirs] = await race(
      [
        () => check(formatPattern(parsePattern(bytes), 'mc').length === bytes.length, name),
        () => new OwnTime(launch(['bgolly', ...args], () => [0, '']).whole),
      ],
      3,
    );
    report(name, `${rounded(mine)} ms against ${rounded(theirs)} ms`, theirs / mine, {
      atLeast: 1,
    });
  });
}
