import {
  createBoard,
  createPattern,
  parsePattern,
  parseRule,
  search,
  tabulateRule,
} from '../../../lib';
import { range, soup } from '../arbitraries';
import { SIGNAL } from './arbitraries';

const table = (settings, ...lines) =>
  ['@RULE Test', '@TABLE', ...settings.split(' '), ...lines].join('\n');
const FLAT = 'n_states:3 neighborhood:vonNeumann symmetries:none';
const TREE =
  '@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3';
const row = (rule, cells) => createBoard({ shape: [cells.length, 1], edges: 'dead', rule, cells });

test('a .rule file gives a rule with its name, colours and names of states', () => {
  const rule = parseRule(SIGNAL);
  expect([`${rule}`, rule.states, rule.dimensions, rule.table]).toEqual(['Signal', 4, 2, SIGNAL]);
  expect(rule.colours).toEqual([undefined, [0, 128, 255], [255, 255, 255], undefined]);
  expect(rule.stateNames).toEqual([undefined, 'plain wire', undefined, undefined]);
  expect(row(rule, [2, 1, 1, 1]).step(2).cells().join('')).toBe('3321');
  expect(parseRule('B3/S23').colours).toEqual([]);
});

test('a line of two colours fades from the first live state to the last', () => {
  const { colours } = parseRule(
    `${table(FLAT.replace('3', '4'))}\n@COLORS\n0 0 200 100 0 0 a fade`,
  );
  expect(colours).toEqual([undefined, [0, 0, 200], [50, 0, 100], [100, 0, 0]]);
});

test.each([
  ['CRLF', SIGNAL.replaceAll('\n', '\r\n')],
  ['bare CR', SIGNAL.replaceAll('\n', '\r')],
  ['a byte order mark', `\uFEFF${SIGNAL}`],
  ['indents and trailing spaces', SIGNAL.replace(/^.+$/gm, '\t $& ')],
  ['spaces and no-break spaces', SIGNAL.replaceAll(',', ',\u00a0').replaceAll(':', ': ')],
])('%s make no difference', (_, text) => {
  expect(parseRule(text).equals(parseRule(SIGNAL))).toBe(true);
});

test('rules that act alike are equal, as a table, a tree or a notation', () => {
  const life = table(
    'n_states:2 neighborhood:Moore symmetries:permute',
    ...['0111000001', '1110000001', '1111000001'],
    ...range(1, 8).map((i) => `var a${i}={0,1}`),
    `1,${range(1, 8).map((i) => `a${i}`)},0`,
  );
  expect(parseRule(life).equals(parseRule('Life'))).toBe(true);
  expect(parseRule(TREE).equals(parseRule('B/S01234V'))).toBe(true);
  const byCell = (state, [, west]) => (state === 2 ? 3 : state === 1 && west === 2 ? 2 : state);
  const tree = tabulateRule({ byCell, states: 4, neighbourhood: 'vonNeumann' });
  expect(tree.equals(parseRule(SIGNAL))).toBe(true);
  expect(tree.equals(parseRule(SIGNAL.replace('d,3', 'd,0')))).toBe(false);
});

test('permute works on the 26 neighbours of 3D', () => {
  const others = range(1, 25).map((i) => `a${i}`);
  const rule = table(
    'n_states:3 dimensions:3 neighborhood:Moore symmetries:permute',
    ...others.map((name) => `var ${name}={0,1}`),
    `0,2,${others},1`,
  );
  const twos = createPattern({
    rule,
    alive: [
      [0, 0, 0],
      [2, 0, 0],
    ],
    states: [2, 2],
  });
  // The nine cells between the two see both.
  expect(twos.step().population).toBe(2 + 2 * (26 - 9));
});

test('of two bindings that fit, the first of the variable wins', () => {
  const rule = (members) =>
    table(FLAT.replace('none', 'rotate4'), `var a={${members}}`, 'var b={1,2}', '0,0,a,0,b,a');
  expect(['1,2', '2,1'].map((members) => row(rule(members), [1, 0, 2]).step().get(1))).toEqual([
    1, 2,
  ]);
});

test('JSON and a census carry the table', async () => {
  const board = row(SIGNAL, [2, 1, 1]);
  expect(createBoard(JSON.parse(JSON.stringify(board))).equals(board)).toBe(true);
  const pattern = createPattern(board);
  expect(createPattern(JSON.parse(JSON.stringify(pattern))).equals(pattern)).toBe(true);
  const census = await search({ rule: SIGNAL, soups: 1, size: 2, density: 1, threads: 1 });
  expect(census.parameters.rule).toBe(SIGNAL);
  expect(census.objects[0].id).toMatch(/@Signal$/);
  expect(parsePattern(census.objects[0].id, { rules: () => SIGNAL }).rule.table).toBe(SIGNAL);
});

test.each([
  ['@TABLE\nn_states:2', /starts with its name/],
  ['@RULE Test\n@COLORS', /'Test': it has neither a @TABLE nor a @TREE/],
  [table('n_states:3 symmetries:none'), /no line that starts 'neighborhood:'/],
  [table(FLAT.replace('3', '257')), /n_states must be a whole number from 2 to 256/],
  [table(FLAT.replace('vonNeumann', 'Margolus')), /'Margolus' is not a neighbourhood/],
  [table(FLAT.replace('none', 'rotate8')), /'rotate8' is not a symmetry/],
  [table(FLAT, '0,1,2'), /line 6: '0,1,2' is not a transition, which has 6 entries/],
  [table(FLAT, '0,1,2,3,0,0'), /line 6: a state must be a whole number from 0 to 2/],
  [table(FLAT, '0,1,x,0,0,0'), /line 6: 'x' is neither a state nor a variable/],
  [table(FLAT, 'var a={1,2}', '0,0,0,0,0,a'), /line 7: the result 'a' is a variable/],
  [table(`${FLAT.replace('vonNeumann', 'Moore')} dimensions:7`), /neighbours must be .* to 728/],
  [
    table(
      'n_states:256 neighborhood:Moore symmetries:none',
      ...[...'abcd'].map((name) => `var ${name}={${range(0, 255)}}`),
      '0,a,a,b,b,c,c,d,d,1',
    ),
    /line 10: .* past the limit of 8388608 cells/,
  ],
  [TREE.replace('\n5 3 3', ''), /cut short/],
  [TREE.replace('3 1 1', '3 0 1'), /line 8: '3 0 1' is not a node/],
  [TREE.replace('neighbors=4', 'neighbors=6'), /6 neighbours, but not 4, 8/],
])('a faulty table is refused: %#', (text, message) => {
  expect(() => parseRule(text)).toThrow(message);
});

describe('the built-in tables', () => {
  test("Langton's ant builds its highway, of 104 steps and 12 cells, after some 10,000", () => {
    const ant = createPattern({ rule: "Langton's Ant", alive: [[0, 0]], states: [2] }).step(11_000);
    expect(ant.step(104).population - ant.population).toBe(12);
  });

  test('WireWorld runs in any dimension', () => {
    const wire = createBoard({
      shape: [1, 1, 4],
      edges: 'dead',
      rule: 'wireworld',
      cells: [2, 1, 3, 3],
    });
    expect([`${wire.rule}`, wire.step().cells().join('')]).toEqual(['WireWorld', '3213']);
  });

  test.each(['JvN29', 'Nobili32', 'Hutton32'])('%s builds an arrow from 10000', (rule) => {
    expect(row(rule, [13, 9, 0]).step(6).cells().join()).toBe('9,9,9');
  });
});

describe('tabulateRule', () => {
  const mixing = (states) => (state, around) =>
    around.reduce((sum, other, i) => sum + other * (i + 1), state * around[0]) % states;

  test.each([
    [{ states: 3 }, [7, 6]],
    [{ states: 4, neighbourhood: 'hexagonal' }, [7, 6]],
    [{ states: 3, neighbourhood: 'vonNeumann' }, [4, 5, 3]],
    [{ states: 5, radius: 2 }, [30]],
    [
      {
        states: 7,
        neighbourhood: [
          [2, 1],
          [0, 0],
          [-1, 0],
        ],
      },
      [7, 6],
    ],
  ])('acts as the function does, and comes back from its text: %j', (keys, shape) => {
    const code = { ...keys, byCell: mixing(keys.states) };
    const rule = tabulateRule(code, { dimensions: shape.length });
    const after = (rule) =>
      createBoard({ shape, rule, cells: soup(1, shape, keys.states) }).step(3);
    expect(after(rule.table).cells()).toEqual(after(code).cells());
    expect(`${rule}`).toMatch(/^Table\d+$/);
  });

  test('takes a name, and leaves other rules as they are', () => {
    expect(`${tabulateRule((state) => state, { name: 'Still' })}`).toBe('Still');
    expect(`${tabulateRule('HighLife')}`).toBe('B3,6/S2,3');
  });

  test.each([
    [() => tabulateRule({ byCell: () => 0, states: 9 }), /at most 2\^27 cases/],
    [() => tabulateRule(() => 2), /What the rule returns for a cell in state 0/],
    [() => tabulateRule(() => Math.round(Math.random())), /different answers/],
    [() => tabulateRule(() => 0, { name: '../x' }), /name has letters/],
  ])('refuses %s', (act, message) => expect(act).toThrow(message));
});
