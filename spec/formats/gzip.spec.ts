import { gzipSync } from 'node:zlib';
import { LifeError } from '../../lib/errors';
import { createBoard, formatPattern, parsePattern } from '../../lib';
import { GLIDER, read } from './helpers';

const soup = formatPattern(createBoard({ size: 512, random: { seed: 1 } }));

test('a file is known by its bytes, in one member or several', () => {
  expect(parsePattern(gzipSync(soup))).toEqual(parsePattern(soup));
  expect(read(Buffer.concat([gzipSync('bo$2b'), gzipSync('o$3o!')]))).toEqual(GLIDER);
});

test.each([1, 3, 4, 512, 40_000])('%i zeros after the end are padding', (count) => {
  for (const members of [['bo$2bo$3o!'], ['bo$2b', 'o$3o!'], ['bo$2bo$3o!', '']]) {
    const parts = members.map((member) => gzipSync(member));
    expect(read(Buffer.concat([...parts, Buffer.alloc(count)]))).toEqual(GLIDER);
  }
  const cut = Buffer.concat([gzipSync(soup).subarray(0, -9), Buffer.alloc(count)]);
  expect(() => parsePattern(cut)).toThrow(/cut short/);
});

test('damage is never read as another pattern', () => {
  const stored = gzipSync('bo$2bo$3o!', { level: 0 });
  stored[stored.indexOf('3o!')] = '4'.charCodeAt(0);
  expect(() => parsePattern(stored)).toThrow(/damaged.*checksum/);
  const whole = gzipSync(soup);
  for (const length of [2, 9, 20, 20_000, whole.length - 8, whole.length - 1]) {
    expect(() => parsePattern(whole.subarray(0, length))).toThrow(LifeError);
  }
});

test('a file that claims to expand past the limit is refused unopened', () => {
  const large = gzipSync(Buffer.alloc(2 ** 20), { level: 0 });
  large.writeUInt32LE(2 ** 29, large.length - 4);
  expect(() => parsePattern(large)).toThrow(/expands to over the limit of 256 MB/);
});
