import { jsonLine } from '../../lib/cli/search-file';

test('JSON keeps a seed whole, but holds no control code', () => {
  const seed = '\x1b[2J\x7f\x9bé';
  expect(jsonLine(seed)).toBe('"\\u001b[2J\\u007f\\u009bé"\n');
  expect(JSON.parse(jsonLine(seed))).toBe(seed);
});
