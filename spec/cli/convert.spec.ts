import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { catalogue, formatPattern } from '../../lib';
import { UsageError } from '../../lib/cli/flags';
import { EXPORT_FORMATS, exportCells } from '../../lib/formats/exports';
import { life, scratch } from './harness';

const path = scratch();
const glider = catalogue('glider');

test.each([
  ['a.RLE', 'rle'],
  ['a.rlen', 'rlen'],
  ['a.mc', 'macrocell'],
  ['a.cells', 'plaintext'],
  ['a.lif', 'life105'],
])('%s is written as %s, and zipped if it ends in .gz', async (name, format) => {
  await life`convert glider ${path(name)}`;
  await life`convert ${path(name)} ${path(`${name}.gz`)}`;
  expect(readFileSync(path(name), 'utf8')).toBe(formatPattern(glider, format));
  expect(gunzipSync(readFileSync(path(`${name}.gz`)))).toEqual(readFileSync(path(name)));
  expect(await life`convert ${path(`${name}.gz`)} -`).toBe(formatPattern(glider));
});

test.each(EXPORT_FORMATS)('.%s is an export', async (format) => {
  await life`convert glider-4555 ${path(`a.${format}`)}`;
  expect([...readFileSync(path(`a.${format}`))]).toEqual([
    ...exportCells(catalogue('glider-4555'), format),
  ]);
});

test('.npy is read back', async () => {
  await life`convert glider-4555 ${path('a.npy')}`;
  expect(await life`convert ${path('a.npy')} - --rule 4555`).toContain('\no2bo$o2bo$b2o/b2o$b2o!');
});

test('a .npy array keeps its box, unless the flags change its edges', async () => {
  await life`run --shape 9x7 -g 0 -o ${path('a.npy')}`;
  for (const edges of ['wrap', 'dead']) {
    expect(await life`run ${path('a.npy')} --edges ${edges} -g 5 -o -`).toBe(
      await life`run --shape 9x7 --edges ${edges} -g 5 -o -`,
    );
  }
  await life`convert glider ${path('glider.npy')}`;
  expect(await life`run ${path('glider.npy')} --edges unbounded -g 40`).toContain('population 5');
  expect(await life`run ${path('a.npy')}`).toContain('2D  grid 9x7');
});

test('stdout gets RLE, or .rlen if RLE will not do', async () => {
  expect(await life`convert glider-4d -`).toMatch(/^#RLEN 1/);
  expect(await life`convert glider - --format life106`).toMatch(/^#Life 1.06/);
});

test('a failure leaves the old file as it was', async () => {
  writeFileSync(path('a.rle'), 'old');
  await expect(life`convert glider-4d ${path('a.rle')}`).rejects.toThrow(/use \.rlen/);
  await expect(life`convert ${path('a.rle')} --size 4`).rejects.toThrow(UsageError);
  expect(readFileSync(path('a.rle'), 'utf8')).toBe('old');
});
