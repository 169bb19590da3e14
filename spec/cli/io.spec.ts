import {
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { bigCount, fraction, progressLine, sizes, toJson, writeOutput } from '../../lib/cli/io';
import { scratch } from './harness';

const path = scratch();

test('numbers are read as people type them, and never rounded', () => {
  expect(['0', '1,000', '1_000', '1e21', '2^70', '2**3', '2.5e3'].map(bigCount)).toEqual([
    0n,
    1000n,
    1000n,
    10n ** 21n,
    2n ** 70n,
    8n,
    2500n,
  ]);
  for (const text of ['', '-1', '1.5', '1,5', '1.25e1', '0x10', '2^'])
    expect(() => bigCount(text)).toThrow(/whole number/);
  expect(['0.25', '.5', '30%'].map(fraction)).toEqual([0.25, 0.5, 0.3]);
  for (const text of ['', '30', '0,5']) expect(() => fraction(text)).toThrow(/from 0 to 1/);
  expect(['8x5', '8, 5', '8×5'].map(sizes)).toEqual(Array(3).fill([8, 5]));
});

test('JSON has numbers up to 2^53 and strings past it', () => {
  expect(toJson([2n ** 53n - 1n, 2n ** 53n])).toBe('[9007199254740991,"9007199254740992"]');
});

test('a file is replaced whole, through a link, with its permissions', async () => {
  writeFileSync(path('real'), 'old', { mode: 0o600 });
  symlinkSync(path('real'), path('link'));
  const before = statSync(path('real'));
  await writeOutput(path('link'), 'new');
  expect(readFileSync(path('real'), 'utf8')).toBe('new');
  expect(statSync(path('real')).mode).toBe(before.mode);
  expect(statSync(path('real')).ino).not.toBe(before.ino);
  expect([lstatSync(path('link')).isSymbolicLink(), readdirSync(path())]).toEqual([
    true,
    ['link', 'real'],
  ]);
});

test('progress shows only on a terminal, and only once a job has taken a while', () => {
  const clock = jest.spyOn(performance, 'now');
  const written = [true, false].map((isTTY) => {
    const write = jest.fn();
    clock.mockReturnValue(0);
    const progress = progressLine({ isTTY, write });
    progress.show('early');
    clock.mockReturnValue(1000);
    progress.show('late');
    progress.clear();
    return write.mock.calls.join('');
  });
  clock.mockRestore();
  expect(written).toEqual(['\rlate\x1b[K\r\x1b[K', '']);
});
