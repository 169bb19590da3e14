#!/usr/bin/env node
// Each subcommand's file declares its flags and loads its engines only when it runs.
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { needsRestart, restart } from './address-space';
import { addConvertCommand } from './convert';
import { fileError } from './files';
import { UsageError } from './flags';
import { addIdentifyCommand } from './identify';
import { stopQuietly } from './interrupt';
import { printable } from './messages';
import { addRenderCommand } from './render';
import { addRunCommand } from './run';
import { addSearchCommand } from './search';
import { addStudioCommand } from './studio';
import { addSweepCommand } from './sweep';

const program = new Command('game-of-life-n')
  .description("Conway's Game of Life and its relatives in any number of dimensions")
  .version(version)
  .showHelpAfterError('(add --help for the options and an example)')
  .exitOverride();

addRunCommand(program);
addConvertCommand(program);
addRenderCommand(program);
addIdentifyCommand(program);
addSearchCommand(program);
addSweepCommand(program);
addStudioCommand(program);

let hasFailed = false;

function fail(error: unknown): void {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    hasFailed = true;
    const message = error instanceof Error ? error.message : String(error);
    process.stderr.write(`error: ${printable(message)}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A job that was saving to stdout says more, so this waits to see whether it does.
  process.once('exit', () => {
    if (error.code !== 'EPIPE' && !hasFailed) fail(fileError('write', 'to stdout', error));
  });
  stopQuietly();
});

(needsRestart() ? restart() : program.parseAsync()).catch(fail);
