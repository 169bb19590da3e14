import { createPattern } from '../pattern';
import type { Space } from '../space';
import { isSafe } from '../whole';
import { spaceFrom } from './input';
import { type InputOptions, interruptible, print, progressLine, toJson, UsageError } from './io';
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
  const { output } = flags;
  const target = output === undefined ? undefined : await targetAt(output, flags.format);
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

const targetAt = async (path: string, format?: string) =>
  (await import('./save')).targetAt(path, format);

const writesRun = ({ every, csv }: RunFlags): boolean => every !== undefined && !csv;

function checkFlags({ output, format, json, csv, every, watch, fps }: RunFlags): void {
  if (output === '-' && (json || csv)) {
    throw new UsageError(`-o - and --${json ? 'json' : 'csv'} cannot share stdout; give -o a file`);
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
  const { generations = 1n } = flags;
  const goal = start.exact.generation + generations;
  const progress = progressLine();
  // On a terminal, the lines of --csv are their own progress.
  const isQuiet = flags.csv && process.stdout.isTTY;
  const report = (at: bigint) => {
    if (!isQuiet)
      progress.show(`generation ${at.toLocaleString('en')} of ${goal.toLocaleString('en')}`);
  };
  try {
    const stepTo = slicedStep({
      ...flags,
      signal,
      report: process.stderr.isTTY ? report : () => {},
    });
    // Only a pattern counts past 2^53.
    if (!isSafe(goal) && !start.noise) start = createPattern(start);
    if (writesRun(flags)) {
      const { writeRun } = await import('./run-array');
      return await writeRun(flags.output!, { start, goal, every: BigInt(flags.every!), stepTo });
    }
    if (!flags.csv) return await stepTo(start, goal);
    return await streamPopulations(start, {
      ...flags,
      signal,
      goal,
      every: BigInt(flags.every ?? 1),
      stepTo,
    });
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
