import { bigCount, fraction, sizes } from '../../lib/cli/flags';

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
