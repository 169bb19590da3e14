// Five things that a new user sets out to do, through the built command.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { scratch } from '../cli/harness';
import { Studio } from './studio-driver';
import { findProgram } from './studio-site';

const CLI = join(__dirname, '../../dist/cli.js');
const path = scratch();

const run = (program, ...args) => execFileSync(program, args, { cwd: path(), encoding: 'utf8' });
const life = (line) => run(process.execPath, CLI, ...line.split(' '));

/** How many colours each frame of a picture has. An empty box has a handful. */
const colours = (file) => run('identify', '-format', '%k ', file).trim().split(' ').map(Number);

it('plots a 3D game', () => {
  life('render --rule 4555 -g 10 -o game.png');
  life('render --rule 4555 --density 0 -o empty.png');
  expect(colours('game.png')[0]).toBeGreaterThan(4 * colours('empty.png')[0]);
});

it('makes a GIF of Pyroclastic', () => {
  life('render pyroclastic -o pyroclastic.gif');
  const frames = colours('pyroclastic.gif');
  expect(frames).toHaveLength(100);
  expect(frames.at(-1)).toBeGreaterThan(frames[0]);
});

it('runs a downloaded gun for a billion generations', () => {
  const gun = '/usr/share/golly/Patterns/Life/Guns/period-52-glider-gun.rle';
  const after = (count) => JSON.parse(life(`run ${gun} -g ${count} --json`)).population;
  // It adds a glider of five cells in each period.
  const periods = Math.floor(1e9 / 52) - 10;
  expect(after('1e9')).toBe(after(1e9 - 52 * periods) + 5 * periods);
});

it('counts the objects of a 3D rule, and opens its glider in the studio', async () => {
  const { objects } = JSON.parse(life('search --rule 4555 --soups 1000 --seed 1 --json'));
  const { id } = objects.find(({ kind }) => kind === 'spaceship');
  const browser = await chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--enable-unsafe-swiftshader'],
  });
  const server = spawn(process.execPath, [CLI, 'studio', id, '--port', '0']);
  try {
    const [address] = await once(server.stdout, 'data');
    const studio = await new Studio(await browser.newPage()).visit(String(address).trim());
    await studio.page.getByRole('banner').getByText(id).waitFor();
    await studio.press('n', 'n', 'n', 'n', 'i');
    await studio.page.getByText('Spaceship, period 4').waitFor();
    await studio.reads('Generation', 4);
    await studio.reads('Population', 10);
    expect(studio.errors).toEqual([]);
  } finally {
    server.kill();
    await browser.close();
  }
});

it('loads a 4D run in numpy, which steps it to the same cells', () => {
  life('run --shape 12x10x8x6 --rule B12/S11..15 -g 2 -o before.npy');
  life('run before.npy --rule B12/S11..15 -o after.npy');
  const script = `
import itertools, numpy
before, after = numpy.load('before.npy'), numpy.load('after.npy')
shifts = itertools.product((-1, 0, 1), repeat=4)
n = sum(numpy.roll(before, shift, (0, 1, 2, 3)) for shift in shifts) - before
expected = numpy.where(before, (n >= 11) & (n <= 15), n == 12)
print(after.shape, after.any(), numpy.array_equal(after, expected))`;
  expect(run('/usr/bin/python3', '-c', script).trim()).toBe('(6, 8, 10, 12) True True');
});
