import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { catalogue, createBoard, parseBoard, parsePattern, seedBoard } from '../../lib';
import { UsageError } from '../../lib/cli/flags';
import { addRunCommand } from '../../lib/cli/run';
import { life, scratch } from './harness';

const path = scratch();

test('it reports the generation reached', async () => {
  expect(await life`run acorn -g 5,206 --json`).toBe(
    '{"generation":5206,"population":633,"rule":"B3/S23","dimensions":2}\n',
  );
  expect(await life`run blinker`).toBe('generation 1  population 3  rule B3/S23  2D\n');
});

test('integers past 2^53 are strings', async () => {
  expect(JSON.parse(await life`run glider-4555 -g 2^60 --json`)).toMatchObject({
    generation: `${2n ** 60n}`,
    population: 10,
    dimensions: 3,
  });
});

test('a saved run goes on from where it stopped, even over its own file', async () => {
  await life`run r-pentomino -g 1000 -o ${path('r.rle')}`;
  await life`run ${path('r.rle')} -g 103 -o ${path('r.rle')}`;
  expect(parsePattern(readFileSync(path('r.rle')))).toEqual(catalogue('r-pentomino').step(1103));
  expect(readdirSync(path())).toEqual(['r.rle']);
});

test('an input may be an apgcode, an id or RLE itself', async () => {
  const id = (await life`convert glider-5655 - -f apgcode`).trim();
  const runs = [await life`run xq4_153`, await life`run ${id} -g 7`, await life`run 2o$2o!`];
  expect(runs.map((line) => /population (\d+)/.exec(line)[1])).toEqual(['5', '14', '4']);
});

test("--rule replaces the file's, even one that cannot be run", async () => {
  writeFileSync(path('a.rle'), 'x = 2, y = 1, rule = Unheard\n2A!');
  await expect(life`run ${path('a.rle')}`).rejects.toThrow(/a\.rle: Line 1, column 22: .*Unheard/);
  expect(await life`run ${path('a.rle')} --rule seeds`).toContain('population 4  rule B2/S');
});

test("a soup of any shape is the library's", async () => {
  const text =
    await life`run --shape 9x8x7 --edges dead,wrap,mirror --rule 4555 --density 20% --seed 3 -g 2 -o -`;
  const [shape, edges] = [
    [9, 8, 7],
    ['dead', 'wrap', 'mirror'],
  ];
  expect(parseBoard(text)).toEqual(
    createBoard({ shape, edges, rule: '4555', random: { seed: 3, density: 0.2 } }).step(2),
  );
});

test.each([
  ['4555', '3'],
  ['B3/S23', '3'],
  ['B12/S11..15', '4'],
])('a soup under %s in %sD does not die at once', async (rule, dimensions) => {
  const printed = await life`run --rule ${rule} --dimensions ${dimensions} -g 10 --json`;
  expect(JSON.parse(printed).population).toBeGreaterThan(1000);
});

test('a rule given as the input is pointed to --rule', async () => {
  await expect(life`run B36/S23`).rejects.toThrow("give --rule 'B36/S23'");
});

test('a soup may be unbounded, or have too many axes for a pattern', async () => {
  expect(parsePattern(await life`run --size 8 --edges unbounded -o -`).grid).toBeUndefined();
  await life`run --size 2 --dimensions 8 -g 0 -o ${path('a.rlen')}`;
  expect(await life`run ${path('a.rlen')} -g 2`).toMatch(/^generation 2 .* 8D/);
});

test("a rule's name starts from its recipe", async () => {
  expect(parseBoard(await life`run amoeba --size 16 -g 0 -o -`)).toEqual(
    seedBoard('amoeba', { size: 16 }),
  );
});

test('a box puts the input on a grid, and its name is kept, on any number of threads', async () => {
  const text = await life`run glider --shape 7x5 -g 140 -o -`;
  expect(text).toBe((await life`run glider --shape 7x5 -g 0 -o -`).replace('\n', ' Gen=140\n'));
  expect(text).toMatch(/#N Glider[^]*:T7,5/);
  expect(await life`run glider --shape 7x5 -g 140 --threads 2 -o -`).toBe(text);
});

test('a catalogue pattern is centred on a grid that --rule names', async () => {
  expect(await life`run gosper-gun --rule B3/S23:P36,9 -g 0 -o -`).toContain('Pos=-18,-4');
});

test('--dimensions lifts a flat input', async () => {
  writeFileSync(path('day17.txt'), '.#.\n..#\n###\n');
  expect(await life`run ${path('day17.txt')} --dimensions 4 -g 6`).toContain('population 848');
});

test('--csv gives the start, every generation asked for, and the last', async () => {
  expect(await life`run r-pentomino -g 3 --csv`).toBe(
    'generation,population\n0,5\n1,6\n2,7\n3,9\n',
  );
  const board = createBoard({ size: 16, random: { seed: 1 } });
  const lines = [0, 4, 8, 9].map((n) => `${n},${board.step(n).population}\n`);
  expect(await life`run --size 16 -g 9 --csv --every 4`).toBe(
    `generation,population\n${lines.join('')}`,
  );
});

test('--watch shows each generation, and saves the last', async () => {
  expect(
    (await life`run glider -g 2 --watch --fps 1000 -o ${path('a.rle')}`).match(/generation \d/g),
  ).toHaveLength(3);
  expect(parsePattern(readFileSync(path('a.rle')))).toEqual(catalogue('glider').step(2));
});

test('an output that cannot work is refused before the run', async () => {
  const endless = (output) => life`run --size 1024 -g 1e15 -o ${path(output)}`;
  await expect(endless('a.cells')).rejects.toThrow(/cannot hold a bounded grid/);
  await expect(endless('missing/a.rle')).rejects.toThrow(/Cannot write .*no such file/);
  expect(readdirSync(path())).toEqual([]);
});

test('a result that outgrows its format is saved beside the old file', async () => {
  writeFileSync(path('gun.rle'), 'old');
  await expect(life`run gosper-gun -g 2^40 -o ${path('gun.rle')}`).rejects.toThrow(
    /too large.*gun\.rle\.rlen instead/,
  );
  expect(readFileSync(path('gun.rle'), 'utf8')).toBe('old');
  expect(parsePattern(readFileSync(path('gun.rle.rlen'))).generation).toBe(2 ** 40);
});

test('a second such result takes a name of its own', async () => {
  const run = (count) => life`run gosper-gun -g ${count} -o ${path('g.rle')}`;
  await expect(run('2**40')).rejects.toThrow(/g\.rle\.rlen instead/);
  await expect(run('2**41')).rejects.toThrow(/g\.rle\.2\.rlen instead/);
  const saved = ['g.rle.rlen', 'g.rle.2.rlen'].map((name) =>
    parsePattern(readFileSync(path(name))),
  );
  expect(saved.map(({ generation }) => generation)).toEqual([2 ** 40, 2 ** 41]);
});

test("a file's control codes reach a pipe, but not a terminal", async () => {
  writeFileSync(path('a.rle'), '#N \x1b]0;title\x07\n#C \u009b2J\no!');
  expect(await life`convert ${path('a.rle')} -`).toContain('#N \x1b]0;title\x07');
  const { isTTY } = process.stdout;
  process.stdout.isTTY = true;
  const shown = await life`convert ${path('a.rle')} -`.finally(
    () => (process.stdout.isTTY = isTTY),
  );
  expect(shown).toContain('#N ?]0;title?\n#C ?2J\n');
});

test('help and docs quote ^, which cmd.exe would drop', () => {
  const root = join(__dirname, '../..');
  const docs = readdirSync(join(root, 'docs')).filter((name) => /(?<!studio)\.md$/.test(name));
  const program = new Command();
  addRunCommand(program);
  let text = '';
  program.commands[0].configureOutput({ writeOut: (help) => (text += help) }).outputHelp();
  for (const name of ['../README.md', ...docs]) text += readFileSync(join(root, 'docs', name));
  expect(text).toContain('"2^40"');
  expect(text.match(/.*(?<!["\d])\d+\^\d.*/g)).toBeNull();
});

test('bad input says what is wrong', async () => {
  await expect(life`run glidr`).rejects.toThrow(/no such file.*not in the catalogue/);
  await expect(life`run ${path()}`).rejects.toThrow(/Cannot read .*directory/);
  await expect(life`run glider --gpu`).rejects.toThrow(/bounded grid/);
});

test.each([
  '',
  'glider --seed 1',
  '--size 4 --shape 4x4',
  'glider -o - --json',
  'glider --every 2',
  'glider --csv -o populations.csv',
  'glider -o a.bmp',
])('run %s is bad usage', (line) => expect(life([`run ${line}`])).rejects.toThrow(UsageError));

it('counts a soup past 2^53 generations', async () => {
  expect(await life`run --size 4 -g 2**60`).toContain(`generation ${2n ** 60n}  population 4`);
});
