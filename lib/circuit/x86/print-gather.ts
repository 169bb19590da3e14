import { isPicking, type LaneMove, movesOf } from '../lane-moves';
import type { Address, Gather } from '../program';
import { type Assembler, type Memory, SHIFT_LEFT, SHIFT_RIGHT, VECTOR } from './assembler';

/** The registers of the lanes so far, and of the next move's. */
const [GATHERED, MOVED] = [0, 1];
/** A lookup's table for: the second source where the third is set, and else the first. */
const SELECT = 0xd8;

export function printGather(
  code: Assembler,
  gather: Gather,
  at: (address: Address) => Memory,
): void {
  const { vectorBytes } = code;
  const { moves, isWhole } = movesOf(gather, 0, { registerBytes: vectorBytes, unitBytes: 4 });
  const selects = vectorBytes === 64;
  if (moves.length === 0) code.vector(VECTOR.xor, GATHERED, GATHERED, GATHERED);
  moves.forEach((move, i) => {
    const value = i === 0 ? GATHERED : MOVED;
    const from = at({ ...gather.to, offset: move.offset });
    const mask = () => code.constant(new Int32Array(Uint8Array.from(move.mask).buffer));
    if (isPicking(move)) {
      const picks = Int32Array.from(
        { length: vectorBytes / 4 },
        (_, word) => move.picks[word] ?? 0,
      );
      code.vector(VECTOR.load, value, 0, code.constant(picks));
      code.vector(VECTOR.pickWords, value, value, from);
    }
    // Only AVX-512 shifts straight from memory.
    const isLoaded = isPicking(move) || !selects || move.shift === 0;
    if (isLoaded && !isPicking(move)) code.vector(VECTOR.load, value, 0, from);
    if (move.shift !== 0) {
      const way = move.shift > 0 ? SHIFT_LEFT : SHIFT_RIGHT;
      code.vector(VECTOR.shift, way, value, isLoaded ? value : from, Math.abs(move.shift));
    }
    if (selects && i > 0) return code.vector(VECTOR.lookUp, GATHERED, MOVED, mask(), SELECT);
    const isOverwritten = selects && gather.sources.every(Boolean);
    if (!isWhole && !isOverwritten && !isClean(move)) code.vector(VECTOR.and, value, value, mask());
    if (i > 0) code.vector(VECTOR.or, GATHERED, GATHERED, MOVED);
  });
  code.vector(VECTOR.store, GATHERED, 0, at(gather.to));
}

/** Whether the shift has itself cleared every lane that the mask would. */
function isClean({ shift, mask }: LaneMove): boolean {
  const kept = shift > 0 ? -1 << shift : (-1 >>> -shift) | 0;
  return new Int32Array(Uint8Array.from(mask).buffer).every((word) => word === kept);
}
