import { jsonLine, progressLine, toJson } from '../../lib/cli/messages';

test('JSON keeps a seed whole, but holds no control code', () => {
  const seed = '\x1b[2J\x7f\x9bé';
  expect(jsonLine(seed)).toBe('"\\u001b[2J\\u007f\\u009bé"\n');
  expect(JSON.parse(jsonLine(seed))).toBe(seed);
});

test('JSON has numbers up to 2^53 and strings past it', () => {
  expect(toJson([2n ** 53n - 1n, 2n ** 53n])).toBe('[9007199254740991,"9007199254740992"]');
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
