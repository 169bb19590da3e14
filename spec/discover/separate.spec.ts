import { piecesIn } from '../../lib/discover/ash';
import { cellsOf } from '../../lib/discover/cell-list';
import { CycleCache } from '../../lib/discover/cycle-cache';
import { parsePattern } from '../../lib';
import { drawn } from './known';

const cellsIn = (pattern) => cellsOf(pattern.coords(), pattern.states());
const cycleCache = new CycleCache(drawn('').rule, 2, 1000);

/** The ids of the objects in some ash, or undefined if it has not settled. */
const objectsIn = (pattern, patience = 200) =>
  piecesIn(cellsIn(pattern), 0, patience, cycleCache)
    ?.flatMap(({ cycle }) => cycleCache.objectsOf(cycle).map(({ id }) => id))
    .sort();

const glider = drawn('.O./..O/OOO');
const block = drawn('OO/OO');

describe('ash is split', () => {
  test.each([
    ['a bi-block', drawn('OO.OO/OO.OO'), Array(2).fill('xs4_33')],
    ['a traffic light', drawn('OOO/.O.').step(20), Array(4).fill('xp2_7')],
    ['a honey farm', drawn('OOOOOOO').step(20), Array(4).fill('xs6_696')],
    ['a block beside a blinker', drawn('....O/....O/....O/OO.../OO...'), ['xp2_7', 'xs4_33']],
    ['gliders in convoy', glider.union(glider.translate([5, 0])), Array(2).fill('xq4_153')],
    [
      'a glider that leaves a block behind',
      glider.union(block.translate([-8, -8])),
      ['xq4_153', 'xs4_33'],
    ],
  ])('%s', (_, pattern, ids) => {
    for (let phase = 0; phase < 4; phase++) expect(objectsIn(pattern.step(phase))).toEqual(ids);
  });

  test('a still life that cannot be cut in two, though each of its islands stands alone', () => {
    // Gabriel Nivasch's triple pseudo still life.
    const pattern = drawn(
      '......OO../..O.O..O../.O.OO.O.../.O....OO../OO.OO...../...OO.OO../OO....O.../.O.OO.O.../O..O.O..../OO........',
    );
    expect(pattern.step().equals(pattern)).toBe(true);
    expect(objectsIn(pattern)).toHaveLength(5);
  });
});

describe('an object stays whole in every phase', () => {
  test.each([
    ['aircraft carrier', 'xs6_39c', 1],
    ['table on table', 'xs12_raar', 1],
    ['beacon', 'xp2_318c', 2],
    ['pulsar', 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401', 3],
    ['middleweight spaceship', 'xq4_27dee6', 4],
    ['pentadecathlon', 'xp15_4r4z4r4', 15],
    ['queen bee shuttle', 'xp30_w33z8kqrqk8zzzx33', 30],
  ])('%s', (_, id, period) => {
    for (let phase = 0; phase < period; phase++)
      expect(objectsIn(parsePattern(id).step(phase))).toEqual([id]);
  });
});

describe('ash has not settled', () => {
  test('while a glider is on course for a block, however far', () => {
    expect(objectsIn(glider.union(block.translate([10, 10])))).toBeUndefined();
    expect(objectsIn(glider.union(block.translate([5000, 5000])))).toBeUndefined();
    expect(objectsIn(glider.union(block.translate([5000, 5020])))).toHaveLength(2);
  });

  test('while an oscillator is about to touch a neighbour', () => {
    expect(objectsIn(drawn('O/O/O').union(block.translate([3, 1])))).toBeUndefined();
  });

  test('when a period is past the patience, even if the object is remembered', () => {
    const pentadecathlon = parsePattern('xp15_4r4z4r4');
    expect(objectsIn(pentadecathlon, 15)).toHaveLength(1);
    expect(objectsIn(pentadecathlon, 14)).toBeUndefined();
  });
});
