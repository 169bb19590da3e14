import { strToU8, zipSync } from 'fflate';
import { parsePattern } from '../../lib';
import { SIGNAL } from '../rule/table/arbitraries';
import { cellsOf, GLIDER, read } from './helpers';

const zip = (files, level = 6) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    level,
  });
const RLE = 'bo$2bo$3o!';

test.each([0, 6])('the only pattern is opened, whatever else is there (level %i)', (level) => {
  const clutter = { '__MACOSX/a/._ship.rle': '\0', 'init.lua': 'os.exit()', 'ReadMe.txt': 'Hello' };
  expect(read(zip({ ...clutter, 'a/ship.RLE': RLE }, level))).toEqual(GLIDER);
});

test('a file that is alone is opened whatever its name', () => {
  expect(read(zip({ 'a/': '', 'a/.DS_Store': '\0', 'a/ship.txt': RLE }))).toEqual(GLIDER);
  expect(read(zip({ 'cells.csv': 'x,y\n1,2' }))).toEqual([[1, 2]]);
});

test('its table is found in the archive first, and then through `rules`', () => {
  const wire = { 'wire.rle': 'x = 2, y = 1, rule = Signal\nBA!' };
  expect(
    parsePattern(zip({ ...wire, 'r/Signal.rule': SIGNAL }), { rules: () => '' }).rule.states,
  ).toBe(4);
  expect(parsePattern(zip(wire), { rules: () => SIGNAL }).rule.states).toBe(4);
  expect(() => parsePattern(zip(wire))).toThrow(
    /no table 'Signal.rule' is in the archive, or given/,
  );
});

test('of several patterns, `entry` chooses', () => {
  const archive = zip({ 'a/ship.rle': RLE, 'b/dot.rle': 'o!' });
  expect(() => parsePattern(archive)).toThrow(
    /several patterns; choose the entry from 'a\/ship.rle', 'b\/dot.rle'/,
  );
  expect(() => parsePattern(archive, { entry: 'gun.rle' })).toThrow(/has no 'gun.rle'/);
  for (const entry of ['a/ship.rle', 'ship.rle'])
    expect(cellsOf(parsePattern(archive, { entry }))).toEqual(GLIDER);
});

test('scripts alone, or an archive in an archive, are refused', () => {
  expect(() => parsePattern(zip({ 'make.lua': '' }))).toThrow(/scripts are never run/);
  expect(() => parsePattern(zipSync({ 'a.rle': zip({ 'b.rle': RLE }) }))).toThrow(/holds another/);
});

test('no damaged or shortened archive gives other cells', () => {
  const whole = zip({ 'ship.rle': `#C ${'words '.repeat(20)}\n${RLE}` });
  for (let at = 4; at < whole.length; at++) {
    expect(() => parsePattern(whole.slice(0, at))).toThrow(/damaged or cut short/);
    try {
      expect(read(whole.with(at, whole[at] ^ 4))).toEqual(GLIDER);
    } catch (error) {
      expect(error.name).toBe('LifeError');
    }
  }
});

test('a file is held to the limit, and to the size that it claims', () => {
  const claiming = (size) => {
    const bytes = Buffer.from(zip({ 'big.rle': ' '.repeat(2 ** 20) + RLE }));
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return bytes;
  };
  expect(() => parsePattern(claiming(2 ** 29))).toThrow(
    /'big.rle' in the zip archive is over the limit/,
  );
  expect(() => parsePattern(claiming(100))).toThrow(/damaged/);
});
