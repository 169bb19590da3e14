import { type Command, InvalidArgumentError, Option } from 'commander';
import type { JobOptions } from '../discover/dispatcher';
import type { RuleRange } from '../discover/rule-range';
import type { Sweep } from '../discover/sweep';
import { wholeNumber } from './flags';
import { addJobOptions, type JobFlags, runJob, type SoupFlags } from './long-job';
import { counted, jsonLine } from './messages';

interface SweepFlags extends SoupFlags, JobFlags, RuleRange {
  readonly rules?: string[];
}

const EXAMPLES = `
A range holds every rule with one run of counts for birth and one for survival.

Examples:
  $ game-of-life-n sweep --dimensions 3 --birth 5..6 --survival 4..7 --symmetry mirror
  $ game-of-life-n sweep --dimensions 4 --birth 6..14 --survival 4..16 --minutes 30 -o 4d.json
  $ game-of-life-n sweep --rules 4555 5766 5655`;

export function addSweepCommand(program: Command): void {
  const command = program
    .command('sweep')
    .description('try many rules on the same soups, and rank them by what they leave')
    .option('--birth <a..b>', 'the counts for birth (default: 1 to half the neighbours)', counts)
    .option('--survival <a..b>', 'the counts for survival (default: 0 to half)', counts)
    .option('--width <n>', 'the most counts in a run (default: no limit)', wholeNumber(1))
    .option('--states <n>', 'states of a cell, dead included (default: 2)', wholeNumber(2))
    .option('--neighbourhood <name>', 'moore (default), vonNeumann, circular or hexagonal')
    .option('--radius <n>', "the neighbourhood's radius (default: 1)", wholeNumber(1));
  const range = command.options.map((option) => option.attributeName());
  command
    .addOption(
      new Option('--rules <rules...>', 'these rules or .rule files, instead of a range').conflicts(
        range,
      ),
    )
    .option('-n, --soups <n>', 'how many soups each rule gets (default: 200)', wholeNumber(1));
  addJobOptions(command).addHelpText('after', EXAMPLES).action(runSweep);
}

function counts(text: string): [number, number] {
  const [, least, most = least] = /^\s*(\d+)\s*(?:(?:\.\.|-)\s*(\d+)\s*)?$/.exec(text) ?? [];
  if (least === undefined)
    throw new InvalidArgumentError('Give a count or a run of them, such as 4..7.');
  return [Number(least), Number(most)];
}

async function runSweep(flags: SweepFlags): Promise<void> {
  const { output, minutes, json, csv, ...options } = flags;
  const { sweep } = await import('../discover/sweep');
  const { sweepCsv, sweepTable } = await import('./reports');
  const { ruleFinder, ruleSpec } = await import('./rule-folders');
  const finder = ruleFinder('.', [], 'give the path of its file');
  const rules = flags.rules?.map((rule) => ruleSpec(rule, finder));
  await runJob(
    { output, minutes },
    (job: JobOptions<Sweep>) => sweep({ ...options, rules, ...job }),
    ({ rules }, left) =>
      `${counted(rules.length, 'rule')}, ${left} to go, ${rules.filter(({ spaceships }) => spaceships).length} with spaceships`,
    json ? jsonLine : csv ? sweepCsv : sweepTable,
  );
}
