import fc from 'fast-check';
import { gameFactory, LifeError, parseRule } from '../../lib';
import { lifeLike } from '../oracle';

it('has the birth, survival and next that it was made from', () => {
  const counts = fc.uniqueArray(fc.nat(26)).map((list) => list.sort((a, b) => a - b));
  const property = fc.property(
    counts,
    counts,
    fc.integer({ min: 2, max: 6 }),
    fc.nat(),
    fc.nat(26),
    (birth, survival, states, pick, count) => {
      const rule = parseRule({ birth, survival, states }, 3);
      expect([rule.birth, rule.survival, rule.neighbourCount(3)]).toEqual([birth, survival, 26]);
      const expected = lifeLike(birth, survival, states)(pick % states, Array(count).fill(1));
      expect(rule.next(pick % states, count)).toBe(expected);
    },
  );
  fc.assert(property);
});

it('finds its counts however it is spelt', () => {
  expect(parseRule('4555')).toMatchObject({ birth: [5], survival: [4, 5] });
  expect(parseRule('R1,C0,M1,S3..4,B3..3,NM')).toMatchObject({ birth: [3], survival: [2, 3] });
  expect(parseRule('W90')).toMatchObject({ birth: [1], survival: [1] });
  expect(parseRule('proportional', 2)).toMatchObject({ birth: [3], survival: [2, 3] });
});

it('has next but no lists for any other table of counts', () => {
  const rule = parseRule({ states: 3, byCount: (state, count) => (state + count) % 3 });
  expect([rule.birth, rule.survival, rule.next(2, 5)]).toEqual([undefined, undefined, 1]);
});

it.each(['B2-a/S12', 'W30', 'proportional', (state) => state])('has neither for %s', (spec) => {
  expect(parseRule(spec).birth).toBeUndefined();
  expect(() => parseRule(spec).next(0, 2)).toThrow(LifeError);
});

it.each([
  ['byCount', () => ({ byCount: () => Math.round(Math.random()) })],
  ['byCount', (calls = 0) => ({ byCount: (state) => (++calls === 500 ? 1 - state : state) })],
  [
    'The neighbourhood function',
    () => ({ birth: [1], radius: 2, neighbourhood: () => Math.random() < 0.5 }),
  ],
])('refuses %s if it does not always give the same table', (name, code) => {
  expect(() => parseRule(code())).toThrow(`${name} gave different answers to the same question`);
});

it('is refused by gameFactory at the call, if no engine can run it on that grid', () => {
  expect(() => gameFactory({ shape: [1e6], rule: { birth: [1], radius: 3000 } })).toThrow(
    'a radius of 3000 is past the limit of 2048',
  );
});

it('is refused at once where its margins would dwarf the board', () => {
  expect(() => gameFactory({ size: 64, rule: 'R2000,C0,M0,S1,B1,NC' })).toThrow(
    'a radius of 2000 is past the limit of 512 on a board this small',
  );
});
