// The game, stated as plainly as it can be. It shares no code with lib/, which is checked against it.

/** Every coordinate of a box, first axis fastest. */
export const coordsOf = (shape): number[][] =>
  shape.reduce((cs, n) => [...Array(n).keys()].flatMap((x) => cs.map((c) => [...c, x])), [[]]);

/** The Moore offsets, first axis fastest. */
export const moore = (dimensions, radius = 1) =>
  coordsOf(Array(dimensions).fill(2 * radius + 1))
    .map((coord) => coord.map((x) => x - radius))
    .filter((offset) => offset.some((x) => x !== 0));

/** Birth and survival; with more than two states, a cell that fails to survive ages first. */
export const lifeLike =
  (birth, survival, states = 2) =>
  (state, neighbours) => {
    const live = neighbours.filter((neighbour) => neighbour === 1).length;
    if (state === 0) return birth.includes(live) ? 1 : 0;
    return state === 1 && survival.includes(live) ? 1 : (state + 1) % states;
  };

/** Walks back onto the grid, one border at a time. Undefined past a dead edge. */
export function land(at, shape, edges) {
  const axis = at.findIndex((x, i) => x < 0 || x >= shape[i]);
  if (axis < 0) return at;
  const [edge, n, x, other, to] = [edges[axis], shape[axis], at[axis], 1 - axis, [...at]];
  if (edge === 'dead') return undefined;
  to[axis] = x < 0 ? x + n : x - n;
  if (edge === 'mirror') to[axis] = x < 0 ? -1 - x : 2 * n - 1 - x;
  if (edge === 'sphere') [to[axis], to[other]] = [at[other], x < 0 ? -1 - x : 2 * n - 1 - x];
  if (edge.flip) to[other] = shape[other] - 1 - at[other] + edge.shift;
  else if (edge.shift) to[other] += Math.sign(x) * edge.shift;
  return land(to, shape, edges);
}

/**
 * The next frame. `edges` is one plain edge, or one per axis as `board.edges` has them, and
 * `next(state, neighbours)` gets the states at `offsets`, 0 past a dead edge.
 */
export function oracle(cells, { shape, edges = 'wrap', offsets, next }: Game): number[] {
  const perAxis = typeof edges === 'string' ? shape.map(() => edges) : edges;
  const read = (at) => (at ? cells[at.reduceRight((i, x, axis) => i * shape[axis] + x, 0)] : 0);
  const around = offsets ?? moore(shape.length);
  return coordsOf(shape).map((at, i) => {
    const near = around.map((offset) => at.map((x, axis) => x + offset[axis]));
    const neighbours = near.map((coord) => read(land(coord, shape, perAxis)));
    return (next ?? lifeLike([3], [2, 3]))(cells[i], neighbours);
  });
}

interface Game {
  shape: readonly number[];
  edges?: string | readonly unknown[];
  offsets?: readonly (readonly number[])[];
  next?: (state: number, neighbours: number[]) => number;
}
