import fc from 'fast-check';
import { byTable, moore } from '../../oracle';
import { range } from '../arbitraries';

const POINTS = {
  N: [0, -1],
  E: [1, 0],
  S: [0, 1],
  W: [-1, 0],
  NE: [1, -1],
  SE: [1, 1],
  SW: [-1, 1],
  NW: [-1, -1],
};
const ring = (points) => points.split(' ').map((point) => POINTS[point]);
const faces = (dimensions) => moore(dimensions).filter((at) => at.filter(Boolean).length === 1);

const permutations = (list) =>
  list.length < 2
    ? [list]
    : [...new Set(list)].flatMap((first) =>
        permutations(list.toSpliced(list.indexOf(first), 1)).map((rest) => [first, ...rest]),
      );
const turns = (count) => (list) =>
  range(1, count).map((turn) =>
    list.map((_, i) => list[(i + (turn * list.length) / count) % list.length]),
  );
const mirrored = (list) => [list, [list[0], ...list.slice(1).reverse()]];
const both = (count) => (list) => turns(count)(list).flatMap(mirrored);

/** The turns of a cube, or its reflections too: each is an order of the axes, with signs. */
const ofCube = (offsets, reflects) => {
  const places = offsets.map(String);
  const moves = permutations([0, 1, 2]).flatMap((axes) =>
    moore(3)
      .filter((signs) => signs.every(Boolean))
      .filter(([x, y, z]) => reflects || x * y * z === ((axes[0] + 1) % 3 === axes[1] ? 1 : -1))
      .map((signs) =>
        offsets.map((at) => places.indexOf(`${axes.map((axis, i) => at[axis] * signs[i])}`)),
      ),
  );
  return (list) => moves.map((move) => move.map((place) => list[place]));
};

const none = (list) => [list];
const KINDS = [
  [
    'vonNeumann',
    ring('N E S W'),
    {
      none,
      rotate4: turns(4),
      rotate4reflect: both(4),
      reflect_horizontal: mirrored,
      permute: permutations,
    },
  ],
  [
    'Moore',
    ring('N NE E SE S SW W NW'),
    {
      none,
      rotate4: turns(4),
      rotate8: turns(8),
      rotate4reflect: both(4),
      rotate8reflect: both(8),
      reflect_horizontal: mirrored,
    },
  ],
  [
    'hexagonal',
    ring('N E SE S W NW'),
    {
      none,
      rotate2: turns(2),
      rotate3: turns(3),
      rotate6: turns(6),
      rotate6reflect: both(6),
      permute: permutations,
    },
  ],
  ['oneDimensional', ring('W E'), { none, reflect: turns(2), permute: permutations }],
  ['Moore', moore(1), { none, reflect: turns(2) }],
  [
    'vonNeumann',
    faces(3),
    {
      none,
      rotate: ofCube(faces(3), false),
      rotatereflect: ofCube(faces(3), true),
      permute: permutations,
    },
  ],
  ['Moore', moore(3), { none }],
  ['vonNeumann', faces(4), { none }],
];

/** Random tables that leave empty space empty, each with the `offsets` and `next` of the oracle. */
export const tables = fc
  .tuple(
    fc.constantFrom(
      ...KINDS.flatMap(([name, offsets, all]) =>
        Object.entries(all).map((each) => [name, offsets, ...each]),
      ),
    ),
    fc.constantFrom(2, 3, 4, 5, 9, 17),
  )
  .chain(([[neighbourhood, offsets, symmetry, arrangements], states]) => {
    const state = fc.oneof(fc.nat(1), fc.nat(states - 1));
    const set = fc.uniqueArray(state, { minLength: 1, maxLength: 4 });
    // Most cells may be anything, or a transition would seldom apply.
    const word = fc.oneof(
      { weight: offsets.length, arbitrary: fc.constant('any') },
      state,
      state,
      fc.constantFrom('a', 'b'),
    );
    const cells = fc.array(word, { minLength: offsets.length + 1, maxLength: offsets.length + 1 });
    const lines = fc.array(fc.tuple(cells, state, fc.boolean()), { minLength: 2, maxLength: 9 });
    return fc.tuple(set, set, lines).map(([a, b, lines]) => {
      const variables = { a, b };
      for (const i of range(0, offsets.length)) variables[`any${i}`] = range(0, states - 1);
      // With symmetries, which of two bindings wins is Golly's choice, so only the cell's own is a result.
      const transitions = lines.map(([words, result, copies]) => [
        ...words.map((word, i) => (word === 'any' ? `any${i}` : word)),
        copies && words[0] === 'a'
          ? 'a'
          : copies && symmetry === 'none' && words.includes('b')
            ? 'b'
            : result,
      ]);
      transitions.unshift(Array(offsets.length + 2).fill(0));
      const dimensions = offsets[0].length;
      const spec = [
        `@RULE Random\n@TABLE\nn_states:${states}\ndimensions:${dimensions}`,
        `neighborhood:${neighbourhood}\nsymmetries:${symmetry}`,
        ...Object.entries(variables).map(([name, members]) => `var ${name}={${members}}`),
        ...transitions,
      ].join('\n');
      return { spec, dimensions, offsets, next: byTable(variables, transitions, arrangements) };
    });
  });

/** A signal 2 moves east along a wire of 1, and leaves 3 behind. */
export const SIGNAL = `@RULE Signal
Words about the rule.

@TABLE
n_states:4
neighborhood:vonNeumann
symmetries:none
var a={0,1,2,3}
var b={a}
var c={a}
var d={a}
1,a,b,c,2,2 # the wire lights up
2,a,b,c,d,3

@COLORS
1 0 128 255 blue
2 255 255 255

@NAMES
1 plain wire
`;
