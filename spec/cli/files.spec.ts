import {
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { writeOutput } from '../../lib/cli/files';
import { scratch } from './harness';

const path = scratch();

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
