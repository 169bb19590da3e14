import fc from 'fast-check';
import { createBoard } from '../../lib';
import { oracle } from '../oracle';
import { soup } from '../rule/arbitraries';

const AWKWARD_SIDES = [1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 129];

/** Sides in any order, cut down from the last drawn so that the box holds at most `cells`. */
export const shapes = (dimensions, cells) =>
  fc
    .tuple(
      fc.array(fc.oneof(fc.constantFrom(...AWKWARD_SIDES), fc.integer({ min: 1, max: 40 })), {
        minLength: dimensions,
        maxLength: dimensions,
      }),
      fc.nat(dimensions),
    )
    .map(([sides, turn]) => {
      let room = cells;
      const shape = sides.map((side) => {
        const fitting = Math.max(1, Math.min(side, Math.floor(room)));
        room /= fitting;
        return fitting;
      });
      return [...shape.slice(turn), ...shape.slice(0, turn)];
    });

const plainEdges = (shape) =>
  fc.tuple(...shape.map(() => fc.constantFrom('wrap', 'dead', 'mirror')));

const surfaces = ([width, height]) =>
  fc
    .integer({ min: -9, max: 9 })
    .chain((shift) =>
      fc.constantFrom(
        { edges: 'klein' },
        { edges: 'cross' },
        { edges: 'sphere', shape: Array(2).fill(Math.ceil(Math.sqrt(width * height))) },
        { edges: [{ flip: true, shift: height % 2 ? 0 : -1 }, 'wrap'] },
        { edges: ['wrap', { flip: true, shift: width % 2 ? 0 : -1 }] },
        { edges: [{ flip: false, shift }, 'wrap'] },
        { edges: ['wrap', { flip: false, shift }] },
      ),
    );

export const grids = (dimensions, cells) =>
  shapes(dimensions, cells).chain((shape) => {
    const plain = plainEdges(shape).map((edges) => ({ edges }));
    return (dimensions === 2 ? fc.oneof(plain, surfaces(shape)) : plain).map((grid) => ({
      shape,
      ...grid,
    }));
  });

/** A soup under one of `rules`, with the oracle's answer for it. `visits` bounds the oracle's work. */
export const games = (rules, visits) =>
  rules.chain(({ spec, dimensions, offsets, next }) =>
    fc
      .tuple(grids(dimensions, visits / (offsets?.length ?? 3 ** dimensions)), fc.nat())
      .map(([grid, seed]) => {
        const { states } = createBoard({ ...grid, rule: spec }).rule;
        const board = createBoard({ ...grid, rule: spec, cells: soup(seed, grid.shape, states) });
        const after = (generations) => {
          let cells = [...board.cells()];
          while (generations-- > 0)
            cells = oracle(cells, { shape: board.shape, edges: board.edges, offsets, next });
          return cells;
        };
        return { board, after, [fc.toStringMethod]: () => JSON.stringify({ spec, grid, seed }) };
      }),
  );
