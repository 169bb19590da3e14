import fc from 'fast-check';
import { arbitraryBoard, arbitraryGrid } from '../../lib/testing';
import { oracle } from '../oracle';

const within = (dimensions, cells) => ({
  dimensions,
  sides: { max: 129 },
  maxCells: Math.max(1, Math.floor(cells)),
});

export const grids = (dimensions, cells) => arbitraryGrid(within(dimensions, cells));

/** A soup under one of `rules`, with the oracle's answer for it. `visits` bounds the oracle's work. */
export const games = (rules, visits) =>
  rules.chain(({ spec, dimensions, offsets, next }) =>
    arbitraryBoard({
      ...within(dimensions, visits / (offsets?.length ?? 3 ** dimensions)),
      rule: spec,
      density: { min: 0.2, max: 0.6 },
    }).map((board) => {
      const after = (generations) => {
        let cells = [...board.cells()];
        while (generations-- > 0) cells = oracle(cells, { ...board.grid, offsets, next });
        return cells;
      };
      return { board, after, [fc.toStringMethod]: () => fc.stringify(board) };
    }),
  );
