import type { Command } from 'commander';
import { print } from './files';
import { addInputOptions, type InputOptions, wholeNumber } from './flags';

const DEFAULT_PORT = 5323;

const EXAMPLES = `
Examples:
  $ game-of-life-n studio --port 8080
  $ game-of-life-n studio gun.rle
  $ game-of-life-n studio 'xq4_4x3x2.3ss3@B5/S4,5'`;

export function addStudioCommand(program: Command): void {
  addInputOptions(program.command('studio'))
    .description('serve the studio on this machine, to draw and watch in a browser')
    .option(
      '-p, --port <port>',
      'the port; 0 takes any free one, but the browser keeps your scene by port',
      wholeNumber(0, 65535),
      DEFAULT_PORT,
    )
    .addHelpText('after', EXAMPLES)
    .action(runStudio);
}

async function runStudio(
  input: string | undefined,
  { port, ...flags }: InputOptions & { port: number },
): Promise<void> {
  const isGiven = input !== undefined || Object.keys(flags).length > 0;
  const opening = isGiven ? await (await import('./studio-input')).fileOf(input, flags) : undefined;
  const { builtStudio, serveStudio } = await import('./studio-server');
  const { address } = await serveStudio(builtStudio(), port, opening);
  await print(`${address}\n`);
  if (process.stderr.isTTY) process.stderr.write('Open that address; Ctrl+C stops the studio.\n');
}
