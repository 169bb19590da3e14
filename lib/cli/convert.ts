import type { Command } from 'commander';
import { addInputOptions, type InputOptions, UsageError } from './flags';

const HELP = `
Formats, by the output's extension or --format:
  patterns  rle, rlen (any dimension), rle3, mc, cells, lif, life106, apgcode; add .gz to compress
  exports   csv, json, npy, vti, vox, stl, glb

Examples:
  $ game-of-life-n convert gosper-gun gun.rle
  $ game-of-life-n convert big.rle big.mc.gz
  $ game-of-life-n convert glider-4555 --size 30 glider.rle3
  $ game-of-life-n convert xq4_153 - --format cells`;

export function addConvertCommand(program: Command): void {
  addInputOptions(program.command('convert'))
    .description('write a pattern in another format')
    .usage('[options] <input> <output>')
    .argument('[output]', 'a file, or - for stdout')
    .option('-f, --format <format>', 'in place of the extension')
    .addHelpText('after', HELP)
    .action(convert);
}

async function convert(
  input: string | undefined,
  output: string | undefined,
  flags: InputOptions & { readonly format?: string },
): Promise<void> {
  // A lone path could be the input, which a soup would then replace.
  if (input === undefined || output === undefined) {
    throw new UsageError('Give an input and an output; to save a soup, use run -g 0 -o');
  }
  const target = await (await import('./save')).targetAt(output, flags.format);
  await target.save(await (await import('./input')).spaceFrom(input, flags));
}
