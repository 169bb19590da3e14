import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const options = { cwd: join(__dirname, '../..'), encoding: 'utf8' };
const example = (name, ...args) =>
  execFileSync('npx', ['ts-node', '-T', `examples/${name}.ts`, ...args], options);

it('npm start shows a game and ends', () => {
  const shown = execFileSync('npm', ['start'], options);
  expect(shown).toContain(' · · ·');
  expect(shown).toContain('The glider is home after 40 generations.');
});

it('plots a 3D game', () => {
  const folder = mkdtempSync(join(tmpdir(), 'life-plot-'));
  example('plot', join(folder, 'game.svg'));
  const svg = readFileSync(join(folder, 'game.svg'), 'utf8');
  rmSync(folder, { recursive: true });
  const populations = [1, 7, 13, 43, 49, 79, 133, 259];
  expect(svg.match(/(?<=population )\d+/g).map(Number)).toEqual(populations);
  expect(svg.match(/ecmeta_data_index/g)).toHaveLength(populations.reduce((a, b) => a + b));
});

it('property-tests a rule', () => {
  expect(example('property')).toMatch(/^B3678\/S34678 is symmetric.*\nB3\/S23 is not symmetric/);
});

it('finds a cycle', () => {
  expect(example('cycle')).toContain('7×5 torus has period 140 from generation 0');
});

it('collides two gliders', () => {
  const shown = example('collide');
  expect(shown).toMatch(/^ +\d+ nothing$/m);
  expect(shown).toMatch(/^ +\d+ eater 1$/m);
  expect(shown).not.toContain('unknown');
});

/** What an example prints, and the picture that it ends in. */
function pictured(name, ...args) {
  const folder = mkdtempSync(join(tmpdir(), 'life-example-'));
  const shown = example(name, join(folder, 'picture'), ...args);
  const picture = readFileSync(join(folder, 'picture'), 'latin1');
  rmSync(folder, { recursive: true });
  return { shown, picture };
}

it('finds the bug in a hand-written Life', () => {
  const { shown, picture } = pictured('find-bug');
  expect(shown.match(/O/g).length).toBeLessThanOrEqual(6);
  expect(shown).toMatch(/wrong at \[\[\d,\d,2\]/);
  expect(picture.slice(1, 4)).toBe('PNG');
});

it('finds the phase transition of asynchronous Life', () => {
  const { shown, picture } = pictured('asynchronous', '96');
  const density = (update) => Number(shown.split(`update ${update}  density `)[1].slice(0, 5));
  expect(density('0.87')).toBeGreaterThan(0.1);
  expect(density('0.94')).toBeLessThan(0.06);
  expect(picture).toContain('Chance that a cell updates');
});

it('spreads damage in 2D and 3D', () => {
  const { shown, picture } = pictured('damage', '16');
  const [flat, solid] = shown.match(/\d+(?= cells differ)/g).map(Number);
  expect(flat).toBeGreaterThan(10);
  expect(solid).toBeGreaterThan(30);
  expect(picture).toContain('3D, B4/S4,5');
});
