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

/** Birth and survival by a total, to which each neighbour adds its weight times its state's. */
export const weighted = (birth, survival, weights, stateWeights) => (state, neighbours) => {
  const total = neighbours.reduce((sum, other, i) => sum + weights[i] * stateWeights[other], 0);
  if (state === 0) return birth.includes(total) ? 1 : 0;
  return state === 1 && survival.includes(total) ? 1 : (state + 1) % stateWeights.length;
};

/** Super over a rule of two states. History is the same on the states below 7. */
export const marked = (base) => (state, neighbours) => {
  const [isAlive, has] = [state % 2 === 1, (other) => neighbours.includes(other)];
  const dead = state > 11 ? 0 : state === 5 ? 4 : state + 1;
  if (has(6) && (state === 7 || state === 8 || state > 12)) return 0;
  if (has(6) && isAlive) return dead;
  const parities = neighbours.map((other) => other % 2);
  const lives = base(state % 2, parities);
  if (isAlive) return lives ? state : dead;
  const parents = [...new Set(neighbours.filter((other) => other % 2))];
  if (!lives) {
    const isStirred = parents.length > 0 || has(14);
    if (state === 16 && isStirred) return 14;
    if (state === 24 && (isStirred || has(18))) return 18;
    const chaser = { 18: 22, 20: 18, 22: 20 }[state];
    return state === 14 ? 0 : has(chaser) ? chaser : state;
  }
  if (state === 4 || state === 8) return state - 1;
  if (state === 6) return 6;
  const alone = (ignored) => {
    const rest = parents.filter((other) => other !== ignored);
    return rest.length === 1 ? rest[0] : 0;
  };
  if (alone(3) >= 13) return alone(3);
  if (alone(7) === 9 || alone(7) === 11) return alone(7);
  return parents.length > 0 && parents.every((other) => other === 7 || other >= 13) ? 13 : 1;
};

/**
 * A table's first transition that fits, in any of the orders that `arrangements(neighbours)` lists.
 * A transition is the cell, its neighbours and the result, as states or names of variables.
 */
export const byTable = (variables, transitions, arrangements) => (state, neighbours) => {
  for (const words of transitions) {
    for (const around of arrangements(neighbours)) {
      const bound = {};
      const fits = (cell, i) =>
        words[i] in variables
          ? variables[words[i]].includes(cell) && (bound[words[i]] ??= cell) === cell
          : words[i] === cell;
      if ([state, ...around].every(fits)) return bound[words.at(-1)] ?? words.at(-1);
    }
  }
  return state;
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

function scramble(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** The first 52 binary digits of a cell's fraction: for its update in stream 0, for its flip in 1. */
function fraction(seed, stream, generation, index) {
  const text = `${seed}`;
  const [first, second] = [1, 2].map((lane) => {
    const codes = text.split('').map((letter) => letter.charCodeAt(0));
    const hash = codes.reduce((hash, code) => scramble(hash + code), scramble(2 * stream + lane));
    const high = scramble(scramble(hash ^ text.length) + Math.floor(generation / 2 ** 32));
    return scramble(high + (generation % 2 ** 32));
  });
  let sum = 0;
  for (let n = 0; n < 52; n++) {
    const word = scramble(scramble(first + Math.floor(index / 32)) ^ scramble(second + n));
    sum += ((word >>> (index % 32)) & 1) / 2 ** (n + 1);
  }
  return sum;
}

/** What noise makes of the step from the `cells` of one generation to the `next`. */
export const noisy = (cells, next, { seed, update, flip }, generation): number[] =>
  cells.map((own, i) => {
    const state = fraction(seed, 0, generation, i) < update ? next[i] : own;
    return fraction(seed, 1, generation, i) < flip ? 1 - state : state;
  });
