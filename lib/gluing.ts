import type { Edge, Twist } from './edges';
import { checkKeys, LifeError, show } from './errors';
import { mod } from './whole';

/** One edge for all axes, a 2D surface by name, or one edge for each axis. */
export type EdgesOption =
  'wrap' | 'dead' | 'mirror' | 'klein' | 'cross' | 'sphere' | readonly Edge[];

const FLIP: Twist = Object.freeze({ flip: true, shift: 0 });
const PLAIN: readonly unknown[] = ['wrap', 'dead', 'mirror'];
const SURFACES = new Map<unknown, readonly Edge[]>([
  ['klein', ['wrap', FLIP]],
  ['cross', [FLIP, FLIP]],
  ['sphere', ['sphere', 'sphere']],
]);

/** How a box's borders are glued: one checked edge for each axis. */
export function edgesFrom(option: EdgesOption = 'wrap', shape: readonly number[]): Edge[] {
  if (PLAIN.includes(option)) return shape.map(() => option as Edge);
  const edges = SURFACES.get(option) ?? option;
  if (!Array.isArray(edges)) {
    throw new LifeError(
      `edges must be 'wrap', 'dead' or 'mirror', an array with one of those for each axis, or in 2D 'klein', 'cross' or 'sphere', but got ${show(option)}`,
    );
  }
  if (edges.length !== shape.length) {
    throw new LifeError(
      `The edges ${show(option)} are for a ${edges.length}D grid, but this one is ${shape.length}D`,
    );
  }
  const checked = [...edges].map((edge, axis) => edgeFrom(edge, axis, shape));
  if (!checked.every((edge) => PLAIN.includes(edge))) checkSurface(checked, shape);
  return checked;
}

function edgeFrom(edge: Edge, axis: number, shape: readonly number[]): Edge {
  if (PLAIN.includes(edge)) return edge;
  if (shape.length === 2 && edge === 'sphere') return edge;
  if (shape.length === 2 && typeof edge === 'object' && edge)
    return twistFrom(edge, shape[1 - axis]);
  throw new LifeError(
    `The edge of axis ${axis} must be 'wrap', 'dead' or 'mirror', but got ${show(edge)}`,
  );
}

/** A plain shift is reduced modulo the border's length; a flip is shifted by 0 or -1, as in Golly. */
function twistFrom(twist: Twist, length: number): Edge {
  checkKeys('a twisted edge', twist, ['flip', 'shift']);
  const { flip = false, shift = 0 } = twist;
  if (typeof flip !== 'boolean' || !Number.isSafeInteger(shift)) {
    throw new LifeError(
      `A twisted edge needs a boolean flip and a whole shift, but got ${show(flip)} and ${show(shift)}`,
    );
  }
  const reduced = mod(shift, length);
  if (reduced === 0) return flip ? FLIP : 'wrap';
  if (!flip) return Object.freeze({ flip, shift: reduced });
  if (reduced === length - 1 && length % 2 === 0) return Object.freeze({ flip, shift: -1 });
  throw new LifeError(
    `A flipped edge takes a shift of 0, or of -1 if its length is even, but got ${shift} on a length of ${length}`,
  );
}

/** Only these gluings agree with themselves at the corners. */
function checkSurface([x, y]: readonly Edge[], [width, height]: readonly number[]): void {
  if (x === 'sphere' && y === 'sphere') {
    if (width === height) return;
    throw new LifeError(`'sphere' edges need a square grid, but this one is ${width}×${height}`);
  }
  if (x === 'sphere' || y === 'sphere') {
    throw new LifeError(`'sphere' joins one axis to the other, so it must be the edge of both`);
  }
  if (x === 'wrap' || y === 'wrap' || (x === FLIP && y === FLIP)) return;
  throw new LifeError(
    `A twisted edge needs 'wrap' on the other axis, unless both are flipped with no shift ('cross')`,
  );
}
