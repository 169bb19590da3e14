import type { Command } from 'commander';
import { print, wholeNumber } from './io';

const DEFAULT_PORT = 5323;

export function addStudioCommand(program: Command): void {
  program
    .command('studio')
    .description('serve the studio on this machine, to draw and watch in a browser')
    .option(
      '-p, --port <port>',
      'the port; 0 takes any free one, but the browser keeps your scene by port',
      wholeNumber(0, 65535),
      DEFAULT_PORT,
    )
    .addHelpText('after', '\nExample:\n  game-of-life-n studio --port 8080')
    .action(async ({ port }: { port: number }) => {
      const { builtStudio, serveStudio } = await import('./studio-server');
      const { address } = await serveStudio(builtStudio(), port);
      await print(`${address}\n`);
      if (process.stderr.isTTY)
        process.stderr.write('Open that address; Ctrl+C stops the studio.\n');
    });
}
