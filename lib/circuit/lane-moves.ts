import type { Gather } from './program';

/** Lanes that one load can deliver: units of a register are picked, then all bits move alike. */
export interface LaneMove {
  readonly offset: number;
  /** For each unit, the one that it copies, or undefined if any will do. */
  readonly picks: (number | undefined)[];
  /** Upwards, and less than a unit either way. */
  readonly shift: number;
  /** The bytes of a mask of the lanes that it delivers. */
  readonly mask: number[];
}

/** The moves whose union is one register's worth of a gathered vector, from byte `first` of it. */
export function movesOf(
  { sources }: Gather,
  first: number,
  { registerBytes, unitBytes }: { readonly registerBytes: number; readonly unitBytes: number },
): { moves: LaneMove[]; isWhole: boolean } {
  const [lanes, unit] = [8 * registerBytes, 8 * unitBytes];
  const moves: LaneMove[] = [];
  const own = sources.slice(8 * first, 8 * first + lanes);
  own.forEach((source, lane) => {
    if (!source) return;
    const offset = source.offset + registerBytes * Math.floor(source.lane / lanes);
    const [to, pick] = [Math.floor(lane / unit), Math.floor((source.lane % lanes) / unit)];
    const shift = (lane % unit) - (source.lane % unit);
    let move = moves.find(
      (move) => move.offset === offset && move.shift === shift && (move.picks[to] ?? pick) === pick,
    );
    if (!move)
      moves.push((move = { offset, shift, picks: [], mask: Array<number>(registerBytes).fill(0) }));
    move.picks[to] = pick;
    move.mask[lane >> 3] |= 1 << (lane & 7);
  });
  // Spare lanes may hold anything, so one move that feeds every lane in use needs no mask.
  return { moves, isWhole: moves.length === 1 && own.every(Boolean) };
}

export const isPicking = ({ picks }: LaneMove): boolean =>
  picks.some((pick, unit) => pick !== unit);
