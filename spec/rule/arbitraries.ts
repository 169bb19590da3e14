import fc from 'fast-check';
import { arbitraryRule } from '../../lib/testing';
import { lifeLike, marked, moore, weighted } from '../oracle';

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
export const counts = (from, to) => fc.subarray(range(from, to));
export const digits = (from, to) => counts(from, to).map((list) => list.join(''));

const LETTERS = ['', 'ce', 'cekain', 'cekainyqjr', 'cekainyqjrtwz'];

/** One side of a Hensel rule, such as `2-a34tw`, with counts of at least `least`. */
export const henselSide = (least) =>
  fc
    .tuple(
      ...range(least, 8).map((count) =>
        fc
          .tuple(
            fc.constantFrom(undefined, '', '-'),
            fc.subarray([...LETTERS[Math.min(count, 8 - count)]]),
          )
          .map(([sign, some]) =>
            sign === undefined ? '' : count + (some.length ? sign + some.join('') : ''),
          ),
      ),
    )
    .map((parts) => parts.join(''));

/** The base64 of a MAP rule on the Moore, hexagonal or von Neumann neighbourhood. */
export const mapTable = fc
  .constantFrom(64, 16, 4)
  .chain((length) => fc.uint8Array({ minLength: length, maxLength: length }))
  .map((bytes) => Buffer.from(bytes).toString('base64').replace(/=/g, ''));

/** A frame with about 40% of its cells alive and, if there are more states, 20% in any of them. */
export function soup(seed, shape, states = 2): number[] {
  const length = shape.reduce((a, b) => a * b);
  const random = () => (seed = (48271 * (seed + 1)) % 2147483647) / 2147483647;
  return Array.from({ length }, () =>
    random() < 0.2 ? Math.floor(random() * states) : +(random() < 0.4),
  );
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const axesMoved = (offset) => offset.filter(Boolean).length;
const anyStates = fc.constantFrom(2, 2, 2, 3, 4, 5, 10, 256);
const some = (size) => fc.uniqueArray(fc.nat(Math.min(size, 30)), { maxLength: 12, size: 'max' });

const NAMED = {
  moore: () => true,
  vonNeumann: (offset, radius) => sum(offset.map(Math.abs)) <= radius,
  circular: (offset, radius) => sum(offset.map((x) => x * x)) <= radius * radius + radius,
};

/** The stencil keys of a rule object, with the offsets that they mean. */
const stencils = fc.integer({ min: 1, max: 4 }).chain((dimensions) => {
  const radii = fc.integer({ min: 1, max: [6, 3, 2, 1][dimensions - 1] });
  const named = fc
    .tuple(fc.constantFrom(...Object.keys(NAMED)), radii)
    .map(([neighbourhood, radius]) => ({
      keys: { neighbourhood, radius },
      offsets: moore(dimensions, radius).filter((offset) => NAMED[neighbourhood](offset, radius)),
    }));
  const offset = fc.array(fc.integer({ min: -3, max: 3 }), {
    minLength: dimensions,
    maxLength: dimensions,
  });
  const listed = fc
    .uniqueArray(offset, { minLength: 1, selector: String })
    .map((offsets) => ({ keys: { neighbourhood: offsets }, offsets }));
  return fc.oneof(named, listed);
});

const asCode = fc.tuple(stencils, anyStates).chain(([{ keys, offsets }, states]) => {
  const common = { dimensions: offsets[0].length, offsets };
  const { dimensions } = common;
  const counted = arbitraryRule({ ...keys, dimensions, states, birthOnZero: true }).map((rule) => ({
    ...common,
    spec: { ...keys, states, birth: rule.birth, survival: rule.survival },
    next: lifeLike(rule.birth, rule.survival, states),
  }));
  const tabulated = fc.array(fc.nat(states - 1), { minLength: 11, maxLength: 11 }).map((table) => {
    const byCount = (state, live) => table[(3 * state + live) % 11];
    const next = (state, neighbours) => byCount(state, neighbours.filter((n) => n === 1).length);
    return { ...common, spec: { ...keys, states, byCount }, next };
  });
  const byCell = (state, neighbours) =>
    (state + sum(neighbours.map((n, i) => n * (i + 1)))) % states;
  return fc.oneof(
    counted,
    tabulated,
    fc.constant({ ...common, spec: { ...keys, states, byCell }, next: byCell }),
  );
});

const cube = (test) => moore(3).filter(test);
const square = (radius, test) => moore(2, radius).filter(([x, y]) => test(x, y));
const hexagon = (radius) => square(radius, (x, y) => Math.abs(x - y) <= radius);
const HEXAHEDRAL = ['1,0,0', '0,1,0', '0,0,1', '1,-1,0', '1,0,-1', '0,1,-1'];

/** Notations with lists of counts, each with its offsets and number of states. */
const asLists = fc
  .constantFrom(
    [(b, s) => `3D${s}/${b}`, moore(3)],
    [(b, s) => `3D${s}/${b}F`, cube((offset) => axesMoved(offset) === 1)],
    [(b, s) => `3D${s}/${b}E`, cube((offset) => axesMoved(offset) === 2)],
    [(b, s) => `3D${s}/${b}C`, cube((offset) => axesMoved(offset) === 3)],
    [
      (b, s) => `3D${s}/${b}H`,
      cube((offset) => [offset, offset.map((x) => -x)].some((o) => HEXAHEDRAL.includes(`${o}`))),
    ],
    [(b, s) => `${s}/${b}/5/M`, moore(3), 5],
    [(b, s) => `${s}/${b}/3/N`, cube((offset) => axesMoved(offset) === 1), 3],
    [(b, s) => `${s}/${b}/4`, moore(2), 4],
    [(b, s) => `B${b}/S${s}H`, hexagon(1)],
    [(b, s) => `R2,C3,S${s},B${b}`, moore(2, 2), 3],
    [(b, s) => `R3,C0,S${s},B${b},NH`, hexagon(3)],
    [(b, s) => `R2,C0,S${s},B${b},NB`, square(2, (x, y) => (x + y) & 1)],
    [(b, s) => `R2,C0,S${s},B${b},ND`, square(2, (x, y) => ~(x + y) & 1)],
    [(b, s) => `R3,C0,S${s},B${b},N2`, square(3, (x, y) => Math.hypot(x, y) <= 3)],
    [(b, s) => `R3,C0,S${s},B${b},N+`, square(3, (x, y) => !x || !y)],
    [(b, s) => `R3,C0,S${s},B${b},NX`, square(3, (x, y) => x === y || x === -y)],
    [(b, s) => `R2,C0,S${s},B${b},N*`, square(2, (x, y) => Math.abs(x * y) !== 2)],
    [(b, s) => `R2,C0,S${s},B${b},N#`, square(2, (x, y) => x & 1 || y & 1)],
    [(b, s) => `R2,C0,S${s},B${b},NA`, square(2, (x, y) => !x || !y || x === y)],
    [
      (b, s) => `R1,C0,S${s},B${b},N3`,
      [
        [0, -1],
        [-1, 0],
        [1, 1],
      ],
    ],
    [
      (b, s) => `R1,C0,S${s},B${b},N@c4`,
      [
        [-1, -1],
        [0, -1],
        [-1, 1],
      ],
    ],
  )
  .chain(([spell, offsets, states]) =>
    fc.tuple(some(offsets.length), some(offsets.length)).map(([birth, survival]) => ({
      spec: spell(birth, survival),
      dimensions: offsets[0].length,
      offsets,
      next: lifeLike(birth, survival, states),
    })),
  );

/** A rule that looks its neighbourhood up, read as a binary number with the cell in the middle. */
const lookingUp = (bitAt, states) => (state, neighbours) => {
  const cells = neighbours.toSpliced(neighbours.length / 2, 0, state).map((n) => +(n === 1));
  return state < 2 && bitAt(parseInt(cells.join(''), 2)) ? 1 : state && (state + 1) % states;
};

const wolfram = fc.nat(255).map((code) => ({
  spec: `W${code}`,
  dimensions: 1,
  next: lookingUp((number) => (code >> number) & 1, 2),
}));

const maps = fc.tuple(mapTable, anyStates).map(([table, states]) => {
  const bytes = Buffer.from(table, 'base64');
  // With two states, Golly reads a hexagon from the bottom row up.
  const [nw, n, w, e, s, se] = hexagon(1);
  const hexagonal = states === 2 ? [s, se, w, e, nw, n] : hexagon(1);
  return {
    spec: `MAP${table}/${states}`,
    dimensions: 2,
    offsets: { 86: moore(2), 22: hexagonal, 6: square(1, (x, y) => !x || !y) }[table.length],
    next: lookingUp((number) => bytes[number >> 3] & (128 >> (number % 8)), states),
  };
});

const withWeights = fc
  .record({
    radius: fc.integer({ min: 1, max: 2 }),
    states: fc.constantFrom(2, 2, 3, 5),
    most: fc.constantFrom(1, 7, 20),
  })
  .chain(({ radius, states, most }) => {
    const offsets = moore(2, radius).toSpliced(2 * radius * (radius + 1), 0, [0, 0]);
    const list = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const weights = list(fc.integer({ min: -most, max: most }), offsets.length).filter((all) =>
      all.some(Boolean),
    );
    const digits = most > 7 ? 2 : 1;
    const hex = (weight) =>
      (weight < 0 ? 16 ** digits / 2 - weight : weight).toString(16).padStart(digits, '0');
    return (
      fc
        .tuple(weights, fc.option(list(fc.nat(15), states)), counts(0, 30), counts(0, 30))
        .map(([weights, byState, birth, survival]) => ({
          spec: `R${radius},C${states},S${survival},B${birth},NW${weights.map(hex).join('')}${byState ? `,${byState.map((each) => each.toString(16)).join('')}` : ''}`,
          dimensions: 2,
          offsets,
          next: weighted(
            birth,
            survival,
            weights,
            byState ?? range(0, states - 1).map((state) => +(state === 1)),
          ),
        }))
        // Weights of 1 are plain counts, which must fit the neighbourhood.
        .filter(({ spec }) => !/NW[018]+(,010*)?$/.test(spec))
    );
  });

const withMarks = fc
  .tuple(
    fc.constantFrom('History', 'Super'),
    fc.constantFrom(
      ['', moore(2)],
      ['H', hexagon(1)],
      ['V', square(1, (x, y) => !x || !y)],
      ['', moore(3)],
    ),
    counts(1, 4),
    counts(0, 4),
  )
  .map(([suffix, [letter, offsets], birth, survival]) => ({
    spec: `B${birth}/S${survival}${letter}${suffix}`,
    dimensions: offsets[0].length,
    offsets,
    next: marked(lifeLike(birth, survival)),
  }));

/** Rules of every family but Hensel's, each with the `offsets` and `next` that the oracle takes. */
export const rulesWithMeaning = fc.oneof(
  asCode,
  asCode,
  asLists,
  asLists,
  wolfram,
  maps,
  withWeights,
  withMarks,
);

/** Small jobs run cell by cell. After one long job, the same rule and grid run on their kernel. */
export function withKernel(board) {
  if (board.rule.isCompiled) board.step(5001);
  return board;
}
