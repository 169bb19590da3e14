import { createPattern } from '../pattern';
import type { Space } from '../space';
import { isSafe } from '../whole';
import { print } from './files';
import { type InputOptions, UsageError } from './flags';
import { spaceFrom } from './input';
import { interruptible } from './interrupt';
import { progressLine, toJson } from './messages';
import { streamPopulations } from './run-populations';
import { slicedStep } from './stepping';

export interface RunFlags extends InputOptions {
  readonly generations?: bigint;
  readonly output?: string;
  readonly format?: string;
  readonly json?: boolean;
  readonly csv?: boolean;
  readonly every?: number;
  readonly watch?: boolean;
  readonly fps?: number;
  readonly threads?: number;
  readonly gpu?: boolean;
}

export async function run(input: string | undefined, flags: RunFlags): Promise<void> {
  checkFlags(flags);
  const { output, format } = flags;
  const target =
    output === undefined ? undefined : await (await import('./save')).targetAt(output, format);
  if (writesRun(flags) && !target?.holdsRun)
    throw new UsageError('--every needs --csv, or -o with a .npy file');
  const start = await spaceFrom(input, flags);
  target?.check(start);

  await interruptible(async (signal) => {
    const last = await (flags.watch ? watched : stepped)(start, flags, signal);
    const isStopped = signal.aborted;
    if (!writesRun(flags)) await target?.saveOrRescue(last);
    if (flags.json) await print(`${toJson(summaryOf(last))}\n`);
    else if (output !== '-' && !flags.csv && !flags.watch) await print(describe(last));
    if (!isStopped) return;
    // Ctrl-C may have ended the reader of stdout too.
    const kept = writesRun(flags) ? ', and the frames so far were saved' : ', which was saved';
    const saved = target && output !== '-' ? kept : '';
    if (target || signal.reason !== 'quietly') {
      process.stderr.write(`Stopped at generation ${last.exact.generation}${saved}\n`);
    }
  });
}

/** Whether to save every so many generations, and not only the last. */
const writesRun = ({ every, csv }: RunFlags): boolean => every !== undefined && !csv;

function checkFlags({ output, format, json, csv, every, watch, fps }: RunFlags): void {
  if (output === '-' && (json || csv)) {
    throw new UsageError(`-o - and --${json ? 'json' : 'csv'} cannot share stdout; give -o a file`);
  }
  if (csv && !format && /\.csv(\.gz)?$/i.test(output ?? '')) {
    throw new UsageError(
      '--csv prints populations, but -o saves cells; write > in place of -o for the populations, or add --format csv for the cells',
    );
  }
  if (format !== undefined && output === undefined) throw new UsageError('--format needs -o');
  if (every && watch)
    throw new UsageError('--watch shows every generation, so it takes no --every');
  if (fps && !watch) throw new UsageError('--fps needs --watch');
}

async function watched(start: Space, flags: RunFlags, signal: AbortSignal): Promise<Space> {
  const { generations, fps } = flags;
  const screen = flags.json || flags.output === '-' ? process.stderr : process.stdout;
  return (await import('./watch')).watch(start, { generations, fps, signal, screen });
}

async function stepped(start: Space, flags: RunFlags, signal: AbortSignal): Promise<Space> {
  const { generations = 1n, threads, gpu, csv } = flags;
  const [goal, every] = [start.exact.generation + generations, BigInt(flags.every ?? 1)];
  const progress = progressLine();
  // On a terminal, the lines of --csv are their own progress.
  const isQuiet = !process.stderr.isTTY || (csv && process.stdout.isTTY);
  function report(at: bigint): void {
    if (!isQuiet)
      progress.show(`generation ${at.toLocaleString('en')} of ${goal.toLocaleString('en')}`);
  }
  // Only a pattern counts past 2^53.
  if (!isSafe(goal) && !start.noise) start = createPattern(start);
  const stepping = { signal, threads, gpu };
  const series = { start, goal, every, stepTo: slicedStep(stepping, report) };
  try {
    if (csv) return await streamPopulations(series, stepping);
    if (!writesRun(flags)) return await series.stepTo(start, goal);
    const { writeRun } = await import('./run-array');
    return await writeRun(flags.output!, series);
  } finally {
    progress.clear();
  }
}

const summaryOf = (cells: Space) => ({
  generation: cells.exact.generation,
  population: cells.exact.population,
  rule: cells.rule.toString(cells.dimensions),
  dimensions: cells.dimensions,
});

function describe(cells: Space): string {
  const { generation, population, rule, dimensions } = summaryOf(cells);
  const grid = cells.grid;
  const box = grid ? `  grid ${grid.shape.join('x').replaceAll('Infinity', '∞')}` : '';
  return `generation ${generation}  population ${population}  rule ${rule}  ${dimensions}D${box}\n`;
}
