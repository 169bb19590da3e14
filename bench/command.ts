// Each command as a whole process, on a tiny input, a usual one and ten times that.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { heading, race, report, rounded } from './measure';

const CLI = join(__dirname, '../dist/cli.js');
const SIDES = [30, 1500, 4750];

/** Each job's arguments by size. Later jobs read the files that earlier ones wrote. */
const JOBS: Record<string, (size: number) => string> = {
  'A 2D torus, 1,000 generations': (size) => `run --size ${SIDES[size]} -g 1000`,
  'A 3D torus, 500 generations': (size) =>
    `run --size ${[10, 150, 323][size]} -r B4..7/S4..8 --dimensions 3 --density 0.2 -g 500`,
  'Populations as CSV, 1,000 lines': (size) => `run --size ${SIDES[size]} -g 1000 --csv`,
  'Saving a soup': (size) => `run --size ${SIDES[size]} -g 0 -o torus${size}.rle`,
  'A torus from a file, 1,000 generations': (size) => `run torus${size}.rle -g 1000`,
  'The same, unbounded': (size) => `run torus${size}.rle --edges unbounded -g 1000`,
  'Larger than Life, unbounded, 100': (size) =>
    `run bosco --size ${[30, 500, 1580][size]} --edges unbounded -g 100`,
  'RLE to macrocell': (size) => `convert torus${size}.rle torus.mc`,
  'RLE to .npy': (size) => `convert torus${size}.rle torus.npy`,
  'A PNG': (size) => `render torus${size}.rle -o torus.png`,
  'A GIF of Pyroclastic, 50 frames': (size) =>
    `render pyroclastic --size ${[12, 64, 138][size]} -g 49 -o out.gif`,
  'Identify a blinker, the acorn and the rabbits': (size) =>
    `identify ${['blinker', 'acorn', 'rabbits'][size]}`,
  'Search 5766': (size) => `search --rule 5766 --soups ${[10, 2000, 20_000][size]}`,
};

export async function run(): Promise<void> {
  heading('The command, start to exit: tiny, usual, and ten times that; peak memory of the last');
  const { command, peak, cleanUp } = commandInFolder();
  for (const [name, argumentsFor] of Object.entries(JOBS)) {
    const times = await race(
      [0, 1, 2].map((size) => command(argumentsFor(size))),
      2,
    );
    report(name, `${times.map(rounded).join(', ')} ms`, peak(), undefined, ' MB');
  }
  cleanUp();
}

/** Runs the built command in an empty folder. `peak` is the last run's memory in MB. */
export function commandInFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'life-bench-'));
  const probe = join(cwd, 'peak.js');
  // On Linux, maxRSS starts at that of the process that forked this one.
  writeFileSync(
    probe,
    `const fs = require('fs');
    if (require('worker_threads').isMainThread) process.on('exit', () =>
      fs.writeFileSync('peak', process.platform === 'linux'
        ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
        : String(process.resourceUsage().maxRSS)));`,
  );
  const command = (args: string) => () => {
    const { status, stderr } = spawnSync(process.execPath, ['-r', probe, CLI, ...args.split(' ')], {
      cwd,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`${args} failed: ${stderr}`);
  };
  return {
    command,
    peak: () => Number(readFileSync(join(cwd, 'peak'), 'utf8')) / 1024,
    cleanUp: () => rmSync(cwd, { recursive: true }),
  };
}
