import { createPattern } from '../../lib';

/** Cells as digits: `210` is (2, 1, 0). */
export const digits = (text) => text.split(' ').map((cell) => [...cell].map(Number));

/** Rows of `O` and `.`, with `/` between them. */
export const drawn = (picture, rule = 'B3/S23') =>
  createPattern({
    rule,
    dimensions: 2,
    alive: picture
      .split('/')
      .flatMap((row, y) => [...row].flatMap((mark, x) => (mark === 'O' ? [[x, y]] : []))),
  });

const thickGlider = digits('10 21 02 12 22').flatMap((cell) =>
  digits('00 10 01 11').map((layer) => [...cell, ...layer]),
);

/** Carter Bays' gliders, and Conway's made two cells thick on two more axes. */
export const SHIPS = [
  {
    rule: '4555',
    alive: digits('000 300 010 310 120 220 101 201 111 211'),
    period: 4,
    steps: [1, 1, 0],
  },
  {
    rule: '5766',
    alive: digits('010 110 021 121 002 102 012 112 022 122'),
    period: 4,
    steps: [1, 1, 0],
  },
  {
    rule: '5655',
    alive: digits('120 030 230 140 240 131 141 102 003 203 113 104 204 114'),
    period: 7,
    steps: [1, 1, 0],
  },
  { rule: 'B12/S11..15', alive: thickGlider, period: 4, steps: [1, 1, 0, 0] },
];

/** Every turn and reflection of space, as a function of a vector. */
export function orientations(dimensions) {
  let all = [[]];
  for (let i = 0; i < dimensions; i++) {
    all = all.flatMap((picked) =>
      [...Array(dimensions).keys()]
        .filter((axis) => !picked.some(([taken]) => taken === axis))
        .flatMap((axis) => [1, -1].map((sign) => [...picked, [axis, sign]])),
    );
  }
  return all.map((picks) => (vector) => picks.map(([axis, sign]) => sign * vector[axis] + 0));
}
