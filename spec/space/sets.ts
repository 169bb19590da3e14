// Spaces of every kind and grid beside plain maps of their cells, for stating what members must do.
import fc from 'fast-check';
import { createBoard, createPattern } from '../../lib';
import { arbitraryBoard } from '../../lib/testing';
import { grids } from '../engine/arbitraries';

/** The live cells as `'x,y' → state`. */
export function mapOf(space) {
  const states = space.states();
  return new Map(space.alive().map((cell, i) => [`${cell}`, states[i]]));
}

export const cellOf = (key) => key.split(',').map(Number);

/** Maps are equal in any order, but sorted entries compare far faster. */
export const sorted = (map) => [...map].map(([key, state]) => `${key}=${state}`).sort();

export const moved = (map, move) =>
  new Map(
    [...map].flatMap(([key, state]) =>
      [move(cellOf(key))].filter(Boolean).map((cell) => [`${cell}`, state]),
    ),
  );

export const kept = (map, test) => new Map([...map].filter(([key]) => test(cellOf(key), key)));

const ruleWith = (states) => ({ birth: [1], survival: [2], states });

const inReadingOrder = (a, b) => a.map((at, axis) => at - b[axis]).findLast(Boolean);

/** The cells of any board, wrapped into a box. */
const contents = (shape, first, states) =>
  arbitraryBoard({
    dimensions: shape.length,
    sides: { max: Math.max(...shape) },
    maxCells: shape.reduce((a, b) => a * b),
    rule: ruleWith(states),
  }).map((board) => {
    const cells = moved(mapOf(board), (cell) =>
      cell.map((at, axis) => first[axis] + (at % shape[axis])),
    );
    const alive = [...cells.keys()].map(cellOf).sort(inReadingOrder);
    return { alive, states: alive.map((cell) => cells.get(`${cell}`)) };
  });

/** `count` spaces on one grid, of one kind, each with the map of the cells that it was given. */
export const spaces = (
  count = 1,
  { kinds = ['board', 'bounded', 'unbounded'], cells = 1500 } = {},
) =>
  fc
    .tuple(
      fc.integer({ min: 1, max: 5 }),
      fc.constantFrom(2, 2, 3, 5, 200),
      fc.constantFrom(...kinds),
    )
    .chain(([dimensions, states, kind]) =>
      fc
        .tuple(
          grids(dimensions, cells),
          fc.array(fc.integer({ min: -70, max: 70 }), {
            minLength: dimensions,
            maxLength: dimensions,
          }),
        )
        .chain(([grid, anywhere]) => {
          const { shape } = grid;
          const first = {
            board: shape.map(() => 0),
            bounded: shape.map((side) => 0 - (side >> 1)),
            unbounded: anywhere,
          }[kind];
          const make = (listed) => {
            const options = { ...listed, rule: ruleWith(states) };
            if (kind === 'board') return createBoard({ ...grid, ...options });
            return createPattern({
              ...options,
              dimensions,
              grid: kind === 'bounded' ? grid : undefined,
            });
          };
          return fc
            .array(contents(shape, first, states), { minLength: count, maxLength: count })
            .map((lists) =>
              lists.map((listed) => ({
                space: make(listed),
                map: new Map(listed.alive.map((cell, i) => [`${cell}`, listed.states[i]])),
                box: { min: first, max: first.map((at, axis) => at + shape[axis] - 1) },
              })),
            );
        }),
    );
