import { type Command, Option } from 'commander';
import { rulesOption, wholeNumber } from './flags';
import { addJobOptions } from './long-job';
import type { SearchFlags } from './search-job';

const EXAMPLES = `
Examples:
  $ game-of-life-n search --rule 4555 --symmetry mirror --soups 20000
  $ game-of-life-n search --rule 4555 --symmetry mirror --replay 17 > soup.rlen
  $ game-of-life-n search --soups 1e6 --shard 1/2 -o first.json
  $ game-of-life-n search --merge first.json second.json --csv`;

export function addSearchCommand(program: Command): void {
  const command = program
    .command('search')
    .description('run random soups until they settle, and count the objects that they leave')
    .option('-r, --rule <rule>', 'a rule or a .rule file (default: B3/S23)')
    .addOption(rulesOption())
    .option('-n, --soups <n>', 'how many soups to run (default: 1000)', wholeNumber(0))
    .option('--from <n>', 'the number of the first soup (default: 0)', wholeNumber(0))
    .option('--shard <i/n>', 'run only the i-th of n parts of them, with i from 1 to n');
  addJobOptions(command);
  const allBut = (...kept: string[]) =>
    command.options.map((option) => option.attributeName()).filter((name) => !kept.includes(name));
  command
    .option('--redis <address>', 'give the soups to the workers of this Redis, such as host:6379')
    .option('--batch <n>', 'with --redis, the soups in a job (default: 5000)', wholeNumber(1))
    .addOption(
      new Option('--replay <soup>', 'print that soup as a pattern file, and run nothing')
        .argParser(wholeNumber(0))
        .conflicts(['output', 'json', 'csv', 'redis']),
    )
    .addOption(
      new Option('--merge <files...>', 'add up saved censuses').conflicts(
        allBut('output', 'json', 'csv'),
      ),
    )
    .addOption(
      new Option('--worker', 'with --redis, run the soups of any search there').conflicts(
        allBut('redis', 'threads'),
      ),
    )
    .addHelpText('after', EXAMPLES)
    .action(async (flags: SearchFlags) => (await import('./search-job')).runSearch(flags));
}
