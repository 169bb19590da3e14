import { catalogue, CATALOGUE, createPattern } from '../../lib';
import { identify } from '../../lib/discover/identify';
import { digits } from '../formats/helpers';

const ofKinds = (...kinds) =>
  CATALOGUE.filter(({ kind }) => kinds.includes(kind)).map((entry) => [entry.name, entry]);
const numberIn = ({ description }) =>
  Number(/(?:Period|generation) (\d+)/.exec(description)?.[1] ?? 1);

test.each(ofKinds('still-life', 'oscillator', 'spaceship'))('%s is what it says', (name, entry) => {
  expect(identify(catalogue(name))).toMatchObject({
    kind: entry.kind,
    period: numberIn(entry),
    start: 0,
  });
});

test.each(ofKinds('gun', 'puffer'))('%s is proved to be what it says', (name, entry) => {
  expect(identify(catalogue(name))).toMatchObject({ kind: entry.kind, period: numberIn(entry) });
});

test.each(ofKinds('gun'))('%s adds a glider each period', (name, entry) => {
  const [gun, period] = [catalogue(name).step(240), numberIn(entry)];
  expect(gun.step(period).population - gun.population).toBe(5);
});

test.each([
  ['diehard', 0],
  ['r-pentomino', 116],
  ['acorn', 633],
  ['rabbits', 1744],
])('%s ends with %i cells when it says', (name, population) => {
  const end = numberIn(CATALOGUE.find((entry) => entry.name === name));
  expect(catalogue(name).step(end).population).toBe(population);
  expect(catalogue(name).step(end - 1).population).not.toBe(population);
});

test.each([
  ['glider-4555', '4555', '000 300 010 310 120 220 101 201 111 211'],
  ['glider-5766', '5766', '010 110 021 121 002 102 012 112 022 122'],
  ['glider-5655', '5655', '120 030 230 140 240 131 141 102 003 203 113 104 204 114'],
])('%s has the published cells', (name, rule, cells) => {
  expect(catalogue(name).equals(createPattern({ rule, alive: digits(cells) }))).toBe(true);
});

test('the 4D glider is the 2D one, two cells thick', () => {
  const thick = catalogue('glider').lift(4, { thickness: 2, rule: 'B12/S11..15' });
  expect(catalogue('glider-4d').equals(thick)).toBe(true);
});

test('a pattern carries its credit, and is found however its name is typed', () => {
  for (const name of ['gosper-gun', 'Gosper_Gun', 'gosper glider gun']) {
    expect(catalogue(name)).toMatchObject({
      name: 'Gosper glider gun',
      author: 'Bill Gosper, 1970',
    });
  }
  expect(() => catalogue('glidre')).toThrow(/'glidre' is not in the catalogue.*glider/);
});
