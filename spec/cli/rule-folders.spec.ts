import { mkdirSync, writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { SIGNAL } from '../rule/table/arbitraries';
import { life, scratch } from './harness';

const path = scratch();
const WIRE = 'x = 3, y = 1, rule = Signal\nB2A!';
const stepped = expect.stringContaining('rule = Signal\nCBA!\n\n@RULE Signal');

beforeEach(() => {
  mkdirSync(path('rules'));
  writeFileSync(path('wire.rle'), WIRE);
  writeFileSync(path('rules/Signal.rule'), SIGNAL);
});

test('a table is found in --rules, or beside the file', async () => {
  expect(await life`run ${path('wire.rle')} --rules ${path('rules')} -g 1 -o -`).toEqual(stepped);
  writeFileSync(path('rules/wire.rle'), WIRE);
  expect(await life`run ${path('rules/wire.rle')} -g 1 -o -`).toEqual(stepped);
});

test('a file of colours alone goes with a table that is found later', async () => {
  writeFileSync(path('Signal.rule'), '@RULE Signal\n@COLORS\n1 9 9 9');
  const saved = await life`run ${path('wire.rle')} --rules ${path('rules')} -g 1 -o -`;
  expect(saved).toMatch(/CBA!.*1 9 9 9.*@TABLE/s);
});

test('--rule takes a name or a .rule file, and a .rule file as input makes a soup', async () => {
  const file = path('rules/Signal.rule');
  expect(await life`run ${path('wire.rle')} --rule ${file} -g 1 -o -`).toEqual(stepped);
  for (const printed of [
    await life`run --rule Signal:T9,9 --rules ${path('rules')} -g 1 --json`,
    await life`run ${file} --size 9 -g 1 --json`,
  ])
    expect(JSON.parse(printed).rule).toBe('Signal');
});

test('a search finds its table in --rules', async () => {
  const printed = await life`search -r Signal --rules ${path('rules')} -n 2 --size 4 --threads 1`;
  expect(printed).toMatch(/^Signal: 2 soups/);
});

test('a sweep takes .rule files, shows them by name, and resumes', async () => {
  const [file, out] = [path('rules/Signal.rule'), path('out.json')];
  await life`sweep --rules ${file} -n 2 --size 4 --threads 1 -o ${out}`;
  const csv = await life`sweep --rules ${file} B3/S23 -n 2 --size 4 --threads 1 -o ${out} --csv`;
  const names = csv
    .trim()
    .split('\n')
    .map((row) => row.split(',')[0]);
  expect(names.sort()).toEqual(['B3/S23', 'Signal', 'rule']);
  await expect(life`sweep --rules Signal`).rejects.toThrow(/give the path of its file/);
});

test('a missing table is an error that says where it was looked for', async () => {
  await expect(life`run ${path('wire.rle')}`).rejects.toThrow(
    `no table 'Signal.rule' is in ${path()}, `,
  );
  await expect(life`run glider --rules ${path('none')}`).rejects.toThrow(/--rules takes a folder/);
});

test('--entry chooses from an archive', async () => {
  writeFileSync(path('two.zip'), zipSync({ 'a.rle': strToU8('o!'), 'b.rle': strToU8('2o!') }));
  await expect(life`convert ${path('two.zip')} -`).rejects.toThrow(/choose --entry from 'a.rle'/);
  expect(await life`convert ${path('two.zip')} - --entry b.rle`).toContain('2o!');
});

test('dropped cells are reported', async () => {
  writeFileSync(path('wide.rle'), 'x = 6, y = 1, rule = B3/S23:P4,4\n6o!');
  const warn = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  expect(await life`convert ${path('wide.rle')} -`).toContain('4o!');
  expect(warn.mock.calls[0][0]).toMatch(/^warning: 2 cells lie off the file's grid/);
  warn.mockRestore();
});
