import { List, Map as ImmutableMap, OrderedSet, Range, Set as ImmutableSet } from 'immutable';
import {
  catalogue,
  createBoard,
  createPattern,
  gameFactory,
  LifeError,
  stencil,
  toIndex,
} from '../lib';

const board = createBoard({ shape: [7, 5], pattern: 'glider' });

describe.each([
  ['a Set', new Set([1, 2])],
  ["Immutable's Set", ImmutableSet([1, 2])],
  ['an OrderedSet', OrderedSet([1, 2])],
  ['a Range', Range(1, 3)],
])('%s', (_, set) => {
  it('is never taken for a coordinate', () => {
    for (const act of [
      () => gameFactory(4, 2, set),
      () => createBoard({ alive: [set] }),
      () => createPattern({ alive: [set] }),
      () => board.get(set),
      () => board.translate(set),
      () => toIndex(set, board),
      () => stencil(2, { neighbourhood: [set] }),
    ]) {
      expect(act).toThrow(LifeError);
      expect(act).toThrow('pass it as { alive: cells }, or spread it as ...cells');
    }
  });

  it('holds cells when it is passed as the message says', () => {
    const expected = gameFactory(4, 2, 1, 2).next().value;
    expect(gameFactory({ alive: set }).next().value).toEqual(expected);
    expect(gameFactory(4, 2, ...set).next().value).toEqual(expected);
  });
});

it('takes an array, a typed array or a List for a coordinate', () => {
  const coords = [[1, 2], Uint8Array.of(1, 2), List([1, 2])];
  expect(coords.map(board.toIndex)).toEqual([15, 15, 15]);
});

it.each([new Map([[1, 2]]), ImmutableMap([[1, 2]])])(
  'takes no entry of a map for a cell',
  (alive) => {
    expect(() => createBoard({ alive })).toThrow('alive must be a list of indices or coordinates');
  },
);

describe('what coords() gives', () => {
  const { shape } = board;

  it('means those cells wherever cells are taken', () => {
    const glider = catalogue('glider');
    expect(createBoard({ shape, alive: board.coords() })).toEqual(board);
    expect(createBoard({ shape }).with(board.coords())).toEqual(board);
    expect(createBoard({ shape, alive: board.coords().subarray(2) }).population).toBe(4);
    expect(gameFactory({ shape }, board.coords()).next().value).toEqual([...board.cells()]);
    expect(createPattern({ alive: board.coords() }).alive()).toEqual(board.alive());
    expect(createPattern().with(glider.coords()).equals(glider)).toBe(true);
    expect(createPattern({ alive: createBoard({ dimensions: 3 }).coords() }).dimensions).toBe(3);
  });

  it('goes with states()', () => {
    const ageing = board.withRule('/2/4').step(2);
    const { rule, generation } = ageing;
    expect(
      createBoard({ shape, rule, generation, alive: ageing.coords(), states: ageing.states() }),
    ).toEqual(ageing);
  });

  it('is refused in other dimensions, and as a frame', () => {
    expect(() => createBoard({ size: 9, dimensions: 3, alive: board.coords() })).toThrow(
      'list of length 3',
    );
    expect(() => createBoard({ shape: [10], cells: board.coords() })).toThrow(
      'pass what coords() gives as alive',
    );
  });

  it('leaves any other typed array a list of indices', () => {
    expect(createBoard({ alive: Int32Array.of(1, 2) }).alive()).toEqual([
      [1, 0],
      [2, 0],
    ]);
  });
});
