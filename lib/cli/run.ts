import { type Command, Option } from 'commander';
import { CATALOGUE } from '../catalogue/entries';
import { addInputOptions, bigCount, wholeNumber } from './flags';

const wrapped = (text: string) => text.replace(/(.{1,76})( |$)/g, '  $1\n');

const help = () => `
Catalogue:
${wrapped(CATALOGUE.map(({ name }) => name).join(', '))}  or a rule's name, such as pyroclastic, for a soup that suits that rule

Examples:
  $ game-of-life-n run acorn -g 5206 --json
  $ game-of-life-n run gosper-gun -g "2^40" -o later.mc
  $ game-of-life-n run --shape 32x32x32 --rule 4555 --density 0.25 -g 100 --csv
  $ game-of-life-n run --size 256 --update 0.9 -g 1000 --every 10 -o run.npy
  $ game-of-life-n run r-pentomino --watch`;

export function addRunCommand(program: Command): void {
  addInputOptions(program.command('run'))
    .description('step a pattern or a random soup, and report or save the result')
    .option(
      '-g, --generations <n>',
      'how many, such as 1000, 1e6, "2^60" or "2**60" (default: 1)',
      bigCount,
    )
    .option('-o, --output <file>', 'save the result, also on Ctrl-C; - for stdout')
    .option('-f, --format <format>', "in place of the output's extension (see convert --help)")
    .option('--json', 'print the generation, population, rule and dimensions as JSON')
    .addOption(new Option('--csv', 'stream the population of each generation').conflicts('json'))
    .option(
      '--every <n>',
      'generations between the lines of --csv, or else between the frames of a .npy',
      wholeNumber(1),
    )
    .addOption(
      new Option(
        '-w, --watch',
        'animate in the terminal, until Ctrl-C if there is no -g',
      ).conflicts(['csv', 'gpu']),
    )
    .option('--fps <n>', 'frames a second for --watch (default: 15)', wholeNumber(1, 1000))
    .option(
      '--threads <n>',
      'the most threads to use (default: as many as pay)',
      wholeNumber(1, 256),
    )
    .addOption(new Option('--gpu', 'step a bounded grid through WebGPU').conflicts('threads'))
    .addHelpText('after', help)
    .action(async (input, flags) => (await import('./run-job')).run(input, flags));
}
