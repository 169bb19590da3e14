// The notations and names that Golly, LifeViewer and Catagolue have beyond birth and survival.
import { createBoard, identify, parsePattern, mergeCensuses, parseRule, search } from '../../lib';
import { MORE_NAMES } from '../../lib/rule/names';

const under = (rule, cells) => parsePattern(`x = 0, y = 0, rule = ${rule}\n${cells}`);

test.each([
  ['3o!', 'DryLife', 'B37/S23'],
  ['3o!', 'Coral', 'B3/S45678'],
  ['3o!', 'R1,C2,S2-3,B3,NW111101111', 'B3/S23'],
  ['3o!', 'r5b34t45s34t58', 'Bosco'],
  ['3o!', 'g3r2b4t5s2t6', 'R2,C3,M1,S2..6,B4..5,NM'],
  ['3o!', 'r2b000c08s000f78z', 'R2,C0,S0,4-7,9-12,B4,11-12'],
  ['3o!', 'b2os2m34h', 'B2o/S2m34H'],
  ['3o!', 'B2omp/S3-m3m4H', 'B2/S34H'],
])('%s under %s is under %s', (cells, rule, same) => {
  expect(under(rule, cells).rule.equals(parseRule(same))).toBe(true);
});

test.each([
  ['o!', 'r2b1t1s1t1', 1, 25],
  ['2o$o!', 'B03/S23', 2, 3],
  ['2o!', 'B2o/S2mH', 1, 2],
  ['o!', 'W90', 3, 1 + 2 + 2 + 4],
])('%s under %s, at generation %i, has %i cells', (cells, rule, generation, population) => {
  expect(under(rule, cells).step(generation).population).toBe(population);
});

test.each([
  ['2AF$2A!', 'LifeHistory', 'ABF$AB!'],
  ['BA2C!', 'WireWorld', 'CBAC!'],
  ['3I!', 'LifeSuper', '#CXRLE Pos=0,-1\n.I$JIJ$.I!'],
])('%s under %s becomes %s', (cells, rule, next) => {
  expect(under(rule, cells).step().equals(under(rule, next))).toBe(true);
});

test.each([
  ['2o', 6],
  ['2m', 6],
  ['2p', 3],
  ['3o', 6],
  ['3m', 12],
  ['3p', 2],
  ['4p', 3],
])('the hexagonal letter %s stands for %i arrangements', (letter, count) => {
  const table = Buffer.from(parseRule(`B${letter}/SH`).toString(2).slice(3), 'base64');
  expect(
    [...table]
      .map((byte) => byte.toString(2))
      .join('')
      .replaceAll('0', ''),
  ).toHaveLength(count);
});

test.each([
  ['B2o/S2m34H', 'B2o/S2m34H'],
  ['b3s23history', 'LifeHistory'],
  ['HighLifeSuper', 'B3,6/S2,3Super'],
  ['4555History', '3D4,5/5History'],
  ['R1,C2,S0-9,B20-30,NW0810080A850A081008', 'R1,C2,S0-9,B20-30,NW0810080a850a081008'],
  ['R1,C3,S3,B0,4,NW123491323,B12H', 'R1,C3,S3,B0,4,NW123491323,b12'],
])('%s is spelt %s, and comes back from both its strings', (spec, canonical) => {
  const rule = parseRule(spec);
  expect(`${rule}`).toBe(canonical);
  for (const text of [`${rule}`, rule.toString(2)]) expect(parseRule(text).equals(rule)).toBe(true);
});

test('a name with two meanings follows the dimension, and is 3D where nothing decides', () => {
  expect(`${createBoard({ shape: [8, 8], rule: 'Amoeba' }).rule}`).toBe('B3,5,7/S1,3,5,8');
  expect(parseRule('Coral:T9,9').toString(2)).toBe('B3/S45678');
  expect([parseRule('Coral').dimensions, parseRule('Coral', 3).states]).toEqual([3, 4]);
});

test('each name means what the list says', () => {
  const entries = MORE_NAMES.split(',').map((entry) => /^\s*(.+) (\S+)$/.exec(entry).slice(1));
  expect(entries.length).toBeGreaterThan(90);
  for (const [name, rule] of entries) expect(parseRule(name, 2).key).toBe(parseRule(rule, 2).key);
});

describe('discovery looks at the live cells', () => {
  test('a glider with a trail is a glider', () => {
    const identity = identify(under('LifeHistory', 'DCB$2BA$3E!'));
    expect(identity).toMatchObject({ kind: 'spaceship', start: 0, id: 'xq4_153' });
  });

  test('walls still act on them', () => {
    expect(identify(under('LifeSuper', '2AF$2A!'))).toMatchObject({ kind: 'still-life', start: 2 });
  });

  test('a census is that of the plain rule', async () => {
    const [marked, plain] = await Promise.all(
      ['LifeHistory', 'Life'].map((rule) => search({ rule, soups: 2, threads: 1 })),
    );
    expect(marked).toEqual(plain);
  });
});

test('a slice of a History rule keeps its marks', () => {
  const board = createBoard({ size: 5, rule: '4555History', random: { seed: 1 } }).step();
  expect(board.slice(2, 0).rule.states).toBe(7);
});

test('a census of 0.1.0 keeps the meaning of its hexagonal MAP', async () => {
  // Birth below a lone live cell, as that release spelt it.
  const former = 'MAPAAAAAIAAAAAAAAAAAAAAAA';
  const census = await search({ rule: former, soups: 1, threads: 1 });
  const ruleOf = (rule) =>
    mergeCensuses([{ ...census, parameters: { ...census.parameters, rule } }]).parameters.rule;
  expect(under(ruleOf(former), 'o!').step().alive()).toEqual([[0, 1]]);
  expect(parseRule(ruleOf(census.parameters.rule)).equals(parseRule(former))).toBe(true);
});

test('an id of 0.1.0 keeps the meaning of its hexagonal MAP', () => {
  // Only ids of more than two states name such a rule, and their tables are in reading order.
  const cell = parsePattern('xq1_1x1.1@MAPAAAAAIAAAAAAAAAAAAAAAA/3');
  expect(cell.step().alive()).toContainEqual([0, 1]);
});
