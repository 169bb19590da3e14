import { type Cells, generationOf, gridOf, populationOf } from '../formats/cells';
import { startFrom } from './input';
import { interruptible, print, progressLine, toJson, UsageError } from './io';
import type { RunFlags } from './run';
import { type Stepping, steppingOf } from './stepping';

export async function run(input: string | undefined, flags: RunFlags): Promise<void> {
  checkFlags(flags);
  const { output } = flags;
  const target = output === undefined ? undefined : await targetAt(output, flags.format);
  const start = await startFrom(input, flags);
  target?.check(start);

  await interruptible(async (signal) => {
    const last = await (flags.watch ? watched : stepped)(start, flags, signal);
    const isStopped = signal.aborted;
    await target?.saveOrRescue(last);
    if (flags.json) await print(`${toJson(summaryOf(last))}\n`);
    else if (output !== '-' && !flags.csv && !flags.watch) await print(describe(last));
    if (!isStopped) return;
    // Ctrl-C may have ended the reader of stdout too.
    const saved = target && output !== '-' ? ', which was saved' : '';
    if (target || signal.reason !== 'quietly') {
      process.stderr.write(`Stopped at generation ${generationOf(last)}${saved}\n`);
    }
    // An abandoned slice of work may still be on the GPU.
    if (flags.gpu) process.exit();
  });
}

const targetAt = async (path: string, format?: string) =>
  (await import('./save')).targetAt(path, format);

function checkFlags({ output, format, json, csv, every, watch, fps }: RunFlags): void {
  if (output === '-' && (json || csv)) {
    throw new UsageError(`-o - and --${json ? 'json' : 'csv'} cannot share stdout; give -o a file`);
  }
  if (format !== undefined && output === undefined) throw new UsageError('--format needs -o');
  if (every && !csv) throw new UsageError('--every needs --csv');
  if (fps && !watch) throw new UsageError('--fps needs --watch');
}

async function watched(start: Cells, flags: RunFlags, signal: AbortSignal): Promise<Cells> {
  const { generations, fps } = flags;
  const screen = flags.json || flags.output === '-' ? process.stderr : process.stdout;
  return (await import('./watch')).watch(start, { generations, fps, signal, screen });
}

async function stepped(start: Cells, flags: RunFlags, signal: AbortSignal): Promise<Cells> {
  const { generations = 1n } = flags;
  const goal = generationOf(start) + generations;
  const progress = progressLine();
  // On a terminal, the lines of --csv are their own progress.
  const isQuiet = flags.csv && process.stdout.isTTY;
  const report = (at: bigint) => {
    if (!isQuiet)
      progress.show(`generation ${at.toLocaleString('en')} of ${goal.toLocaleString('en')}`);
  };
  try {
    const stepping = await steppingOf(start, goal, {
      ...flags,
      signal,
      report: process.stderr.isTTY ? report : () => {},
    });
    if (flags.csv) await streamPopulations(stepping, goal, BigInt(flags.every ?? 1), signal);
    else await stepping.advanceTo(goal);
    return stepping.result();
  } finally {
    progress.clear();
  }
}

async function streamPopulations(
  stepping: Stepping,
  goal: bigint,
  every: bigint,
  signal: AbortSignal,
) {
  let [text, due] = ['generation,population\n', 0];
  for (;;) {
    const at = generationOf(stepping.now);
    text += `${at},${populationOf(stepping.now)}\n`;
    if (at === goal || signal.aborted) return print(text);
    if (performance.now() >= due) {
      await print(text);
      [text, due] = ['', performance.now() + 50];
    }
    await stepping.advanceTo(at + every < goal ? at + every : goal);
    if (generationOf(stepping.now) === at) return print(text);
  }
}

const summaryOf = (cells: Cells) => ({
  generation: generationOf(cells),
  population: populationOf(cells),
  rule: cells.rule.toString(cells.dimensions),
  dimensions: cells.dimensions,
});

function describe(cells: Cells): string {
  const { generation, population, rule, dimensions } = summaryOf(cells);
  const grid = gridOf(cells);
  const box = grid ? `  grid ${grid.shape.join('x').replaceAll('Infinity', '∞')}` : '';
  return `generation ${generation}  population ${population}  rule ${rule}  ${dimensions}D${box}\n`;
}
