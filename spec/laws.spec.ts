// What must hold of any game, whichever engine plays it.
import CellularAutomata from 'cellular-automata';
import fc from 'fast-check';
import { createBoard, gameFactory, neighbours } from '../lib';
import { coordsOf } from './oracle';

/** Up to 5D and 4,000 cells, with one side that may straddle a byte, a word or a vector. */
const shapes = fc
  .tuple(
    fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 4 }),
    fc.constantFrom(1, 2, 3, 7, 8, 9, 63, 64, 65, 127, 128, 129),
    fc.nat(4),
  )
  .map(([sides, long, axis]) => sides.toSpliced(axis, 0, long))
  .filter((shape) => shape.reduce((a, b) => a * b) * 3 ** shape.length <= 40_000);

const perAxis = (shape, item) =>
  fc.array(item, { minLength: shape.length, maxLength: shape.length });

/** Boards this small would go cell by cell, but one long run earns their grid and rule a kernel. */
function compiled(options) {
  createBoard(options).step(5000);
  return options;
}

const games = (edge = fc.constantFrom('wrap', 'dead', 'mirror')) =>
  shapes.chain((shape) => {
    const counts = [...Array(3 ** shape.length).keys()];
    const some = perAxis(counts, fc.boolean()).map((picks) => counts.filter((n) => picks[n]));
    const options = fc.record({
      shape: fc.constant(shape),
      edges: perAxis(shape, edge),
      rule: fc.record({ birth: some, survival: some }, { noNullPrototype: true }),
      random: fc.record({ seed: fc.nat() }),
    });
    return options.map(compiled);
  });

const steps = fc.integer({ min: 1, max: 6 });
const holds = (...args) => fc.assert(fc.property(...args), { numRuns: 40 });

/** The board with each live cell moved, on the grid given. */
function moved(board, move, { shape, edges } = board) {
  const cells = board.cells();
  const alive = coordsOf(board.shape).filter((_, index) => cells[index]);
  return createBoard({ shape, edges, rule: board.rule, alive: alive.map(move) });
}

it('a cell neighbours another as often as that one neighbours it', () => {
  const surfaces = fc.record({
    size: fc.integer({ min: 1, max: 6 }),
    edges: fc.constantFrom('klein', 'cross', 'sphere'),
  });
  holds(fc.oneof(games(), surfaces), fc.nat(), (options, draw) => {
    const board = createBoard(options);
    const cell = draw % board.cells().length;
    const times = (from, to) => neighbours(from, board).filter((index) => index === to).length;
    for (const other of new Set(neighbours(cell, board).slice(0, 30))) {
      expect(times(other, cell)).toBe(times(cell, other));
    }
  });
});

it('shifting a torus commutes with stepping', () => {
  holds(games(fc.constant('wrap')), perAxis(Array(5), fc.nat(200)), steps, (options, by, n) => {
    const shift = (board) =>
      moved(board, (coord) => coord.map((at, axis) => (at + by[axis]) % board.shape[axis]));
    const board = createBoard(options);
    expect(shift(board).step(n).cells().join('')).toBe(shift(board.step(n)).cells().join(''));
  });
});

it('permuting the axes commutes with stepping', () => {
  const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  holds(games(), orders, steps, (options, order, n) => {
    const reorder = (list) => order.filter((axis) => axis < list.length).map((axis) => list[axis]);
    const turn = (board) =>
      moved(board, reorder, { shape: reorder(board.shape), edges: reorder(board.edges) });
    const board = createBoard(options);
    expect(turn(board).step(n).cells().join('')).toBe(turn(board.step(n)).cells().join(''));
  });
});

it('step(a).step(b) is step(a + b)', () => {
  holds(games(), fc.nat(8), fc.nat(8), (options, a, b) => {
    const board = createBoard(options);
    const [twice, once] = [board.step(a).step(b), board.step(a + b)];
    expect(twice.equals(once)).toBe(true);
    expect([twice.hashCode(), twice.generation]).toEqual([once.hashCode(), a + b]);
  });
});

it('interleaved games do not disturb each other', () => {
  const turns = fc.array(fc.nat(2), { minLength: 6, maxLength: 12 });
  holds(games(), games(), turns, (first, other, turns) => {
    // The twin runs the very kernel that the first game does.
    const all = [first, { ...first, random: { seed: 'twin' } }, other];
    const players = all.map((options) => ({ game: gameFactory(options), frames: [] }));
    for (const turn of turns) players[turn].frames.push(players[turn].game.next().value.join(''));
    players.forEach(({ frames }, player) => {
      const alone = gameFactory(all[player]);
      expect(frames).toEqual(frames.map(() => alone.next().value.join('')));
    });
  });
});

it('npm cellular-automata plays the same games', () => {
  // At radius 1, its clamp to the border is a mirror.
  const theirEdges = { wrap: 'wrap', dead: 0, mirror: 'clamp' };
  holds(games(), steps, (options, n) => {
    const {
      shape,
      rule,
      edges: [edges],
    } = options;
    const board = createBoard(compiled({ ...options, edges }));
    // Its last axis runs fastest.
    const peer = new CellularAutomata(shape.toReversed()).setOutOfBoundValue(theirEdges[edges]);
    peer.array.data.set(board.cells());
    peer.apply(`E${rule.survival}/${rule.birth}`, n);
    expect(board.step(n).cells().join('')).toBe(peer.array.data.join(''));
  });
});
