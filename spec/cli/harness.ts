import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { addConvertCommand } from '../../lib/cli/convert';
import { addRunCommand } from '../../lib/cli/run';
import { addSearchCommand } from '../../lib/cli/search';
import { addSweepCommand } from '../../lib/cli/sweep';

/** Gives each test an empty folder, and returns a function that makes paths in it. */
export function scratch(): (name?: string) => string {
  let folder;
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'life-cli-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  return (name = '') => join(folder, name);
}

/** Runs a command line in this process and gives its stdout. Interpolated values stay one word. */
export async function life(words: TemplateStringsArray, ...values): Promise<string> {
  const args = words.flatMap((part, i) => [...part.split(' '), values[i]]).filter(Boolean);
  const program = new Command().exitOverride().configureOutput({ writeErr() {} });
  addRunCommand(program);
  addConvertCommand(program);
  addSearchCommand(program);
  addSweepCommand(program);
  let printed = '';
  const spy = jest.spyOn(process.stdout, 'write').mockImplementation((data, done) => {
    printed += Buffer.from(data);
    done?.();
    return true;
  });
  await program.parseAsync(args, { from: 'user' }).finally(() => spy.mockRestore());
  return printed;
}
