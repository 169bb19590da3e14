import type { Command } from 'commander';
import { print } from './files';
import { addInputOptions, type InputOptions, wholeNumber } from './flags';
import { toJson } from './messages';

interface IdentifyFlags extends InputOptions {
  readonly maxGenerations?: number;
  readonly maxPopulation?: number;
  readonly json?: boolean;
}

const EXAMPLES = `
Examples:
  $ game-of-life-n identify glider
  $ game-of-life-n identify r-pentomino
  $ game-of-life-n identify find.rle3 --json
  $ game-of-life-n identify --shape 64x64 --seed 7`;

export function addIdentifyCommand(program: Command): void {
  const command = program
    .command('identify')
    .description('say what a pattern is or becomes, or find the cycle of a board');
  addInputOptions(command)
    .option('-g, --max-generations <n>', 'give up after this many (default: 32768)', wholeNumber(1))
    .option('--max-population <n>', 'give up on a pattern that grows past this', wholeNumber(1))
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(runIdentify);
}

async function runIdentify(input: string | undefined, flags: IdentifyFlags): Promise<void> {
  const { maxGenerations, maxPopulation, json } = flags;
  const { identify } = await import('../discover/identify');
  const { describeIdentity } = await import('../discover/summary');
  const space = await (await import('./input')).spaceFrom(input, flags);
  const identity = identify(space, { maxGenerations, maxPopulation });
  const { period = null, displacement = null, id = null } = identity;
  if (json) await print(`${toJson({ ...identity, period, displacement, id })}\n`);
  else await print(`${describeIdentity(identity)}\n${id ? `${id}\n` : ''}`);
}
