import { createPattern, formatPattern, parsePattern, parseRule } from '../../lib';
import { SIGNAL } from '../rule/table/arbitraries';
import { GLIDER, read, refusal } from './helpers';

const WIRE = '#N Wire\nx = 3, y = 1, rule = Signal\nB2A!\n';
const expected = createPattern({
  rule: SIGNAL,
  alive: [
    [0, 0],
    [1, 0],
    [2, 0],
  ],
  states: [2, 1, 1],
});

test.each([
  ['below the cells', `${WIRE}\n${SIGNAL}`],
  ['above them', `${SIGNAL}\n${WIRE}`],
  [
    'among other tables',
    `${WIRE}${SIGNAL}${SIGNAL.replace('Signal', 'Other').replace('d,3', 'd,0')}`,
  ],
  ['with CRLF', `${SIGNAL}\n${WIRE}`.replaceAll('\n', '\r\n')],
  ['in a post', `A rule:\n[code]${SIGNAL}[/code]\nAnd a wire:\n[code]\n${WIRE}[/code]`],
  ['in Markdown', `\`\`\`\n${SIGNAL}\`\`\`\nAnd a wire:\n\`\`\`\n${WIRE}\`\`\``],
  ['with a pattern in its description', WIRE + SIGNAL.replace('Words', 'x = 1, y = 1\nA!\n')],
])('a file may hold its table %s', (_, text) => {
  const pattern = parsePattern(text, { rules: () => 'never read' });
  expect([pattern.equals(expected), pattern.name, pattern.rule.stateNames[1]]).toEqual([
    true,
    'Wire',
    'plain wire',
  ]);
});

test('`rules` gives the tables that a file names, or that `rule` does', () => {
  const rules = (name) => (name === 'Signal' ? SIGNAL.replace('Signal', 'Misnamed') : undefined);
  const pattern = parsePattern(WIRE.replace('Signal', 'Signal:T8,6'), { rules });
  expect([`${pattern.rule}`, pattern.grid.shape]).toEqual(['Signal', [8, 6]]);
  expect(parsePattern('x = 3, y = 1\nB2A!', { rule: 'Signal', rules }).equals(expected)).toBe(true);
});

test('a table comes before a name, but after a notation', () => {
  const ruleOf = (name) =>
    parsePattern(`x = 1, y = 1, rule = ${name}\nA!`, { rules: () => SIGNAL }).rule;
  expect(['Worms', 'B3_S23', 'LifeHistory'].map((name) => ruleOf(name).states)).toEqual([4, 2, 7]);
});

test.each(['../Signal', '/etc/Signal', 'a\\b', '..', '.hidden'])(
  '%s is never asked for',
  (name) => {
    const rules = jest.fn();
    expect(() => parsePattern(`x = 1, y = 1, rule = ${name}\nA!`, { rules })).toThrow(
      /Cannot read the rule/,
    );
    expect(rules).not.toHaveBeenCalled();
  },
);

test.each(['rle', 'macrocell', 'rlen'])('%s carries the table', (format) => {
  const text = formatPattern(expected.withNotes({ comments: ['@RULE Not'] }), format);
  const back = parsePattern(text);
  expect([back.equals(expected), back.comments, back.rule.table]).toEqual([
    true,
    ['@RULE Not'],
    SIGNAL,
  ]);
  expect(formatPattern(back, format)).toBe(text);
});

test('a table may have the name of another rule, and a pattern in its description', () => {
  const rule = SIGNAL.replace('Signal', 'B3S23').replace('Words', '[/code]\nx = 1, y = 1\n```\n');
  for (const format of ['rle', 'macrocell', 'rlen'])
    expect(parsePattern(formatPattern(expected.withRule(rule), format)).equals(expected)).toBe(
      true,
    );
});

test('.rlen is version 2 only for a table that is not built in', () => {
  const versionOf = (rule) => formatPattern(createPattern({ rule }), 'rlen').slice(0, 7);
  expect([SIGNAL, 'WireWorld', 'LifeSuper'].map(versionOf)).toEqual([
    '#RLEN 2',
    '#RLEN 1',
    '#RLEN 1',
  ]);
});

test('.rlen has a hexagonal MAP table in reading order', () => {
  // Birth below a lone live cell: only the entry with the north neighbour is set.
  const rule = 'MAPAAAAAIAAAAAAAAAAAAAAAA';
  const pattern = parsePattern(`#RLEN 1\ndimensions = 2\nrule = ${rule}\no!`);
  expect(pattern.step().alive()).toEqual([[0, 1]]);
  expect(formatPattern(pattern, 'rlen')).toContain(rule);
  expect(read(formatPattern(pattern.withRule(parseRule(rule)).step()))).toEqual([[-1, -1]]);
});

test.each([
  [
    WIRE,
    /^2:22 The rule 'Signal' is not a known name, and no table 'Signal.rule' is in the file, or given by the option 'rules'/,
  ],
  [SIGNAL, /rule table with no pattern/],
  [WIRE + SIGNAL.replace('d,3', 'd,9'), /^2:22 Cannot read the rule table 'Signal', line 13/],
  ['x = 1, y = 1, rule = B3/S23L\no!', /triangular/],
  ['x = 1, y = 1, rule = LifeInvestigator\no!', /Investigator rules are not supported$/],
])('%j is refused', (text, message) => expect(refusal(text)).toMatch(message));

test.each([
  ['x = 6, y = 1, rule = B3/S23:P4,4\n6o!', 4, 2],
  ['x = 0, y = 0, rule = B3/S23:T0,4\no4$o!', 1, 1],
  ['[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 1', 1, 1],
])('cells off their grid are dropped, and counted: %j', (text, population, dropped) => {
  const onDropped = jest.fn();
  expect(parsePattern(text, { onDropped }).population).toBe(population);
  expect(onDropped.mock.calls).toEqual([[dropped]]);
});

test("cells off a grid that is not the file's own are an error", () => {
  expect(() => parsePattern('6o!', { rule: 'B3/S23:P4,4' })).toThrow(/off its 4×4 grid/);
});

test("Catagolue's rule may follow an apgcode", () => {
  expect(read('xq4_153/b3s23')).toHaveLength(GLIDER.length);
  expect(parsePattern('xs4_33/b36s23').rule.toString(2)).toBe('B36/S23');
});
