import { type Address, type Procedure, SEAM_WORDS, type Statement } from './program';

/** Every byte that a routine can touch, counted from the pointers that it is given. */
export interface Footprint {
  /** Fewer rows than one tile would make a loop step back past its start. */
  readonly leastRows: number;
  readonly reaches: readonly Reach[];
}

/** From `low` up to `high`, and `perRow` further for each row past the least. */
export interface Reach {
  low: number;
  high: number;
  perRow: number;
}

/** The values that a pointer in sight can have, as a reach from one of the routine's own. */
type Cursor = Reach & { readonly given: number; readonly stride: number };

export function footprintOf({ pointers, body }: Procedure, vectorBytes: number): Footprint {
  const leastRows = Math.max(1, ...body.map(rowTileOf));
  const reaches = Array.from({ length: pointers }, () => ({ low: 0, high: 0, perRow: 0 }));

  const visit = (statement: Statement, cursors: readonly Cursor[]): void => {
    const touch = ({ pointer, offset }: Address, bytes: number) => {
      const { given, low, high, perRow } = cursors[pointer];
      const reach = reaches[given];
      reach.low = Math.min(reach.low, low + offset);
      reach.high = Math.max(reach.high, high + offset + bytes);
      reach.perRow = Math.max(reach.perRow, perRow);
    };
    switch (statement.kind) {
      case 'loop': {
        const { count, tile, starts, strides } = statement;
        const moves = (count === 'rows' ? leastRows : count) - tile;
        if (moves < 0 || strides.some((stride) => stride < 0))
          throw new Error('A loop runs backwards');
        const inner = starts.map(({ pointer, offset }, i): Cursor => {
          const { given, low, high, perRow } = cursors[pointer];
          return {
            given,
            stride: strides[i],
            low: low + offset,
            high: high + offset + moves * strides[i],
            perRow: perRow + (count === 'rows' ? strides[i] : 0),
          };
        });
        return statement.body.forEach((each) => visit(each, inner));
      }
      case 'branch': {
        const moved = cursors.map((cursor) => ({ ...cursor, low: cursor.low + cursor.stride }));
        statement.first.forEach((each) => visit(each, cursors));
        return statement.later.forEach((each) => visit(each, moved));
      }
      case 'compute': {
        const { offsets = [], columns = 1 } = statement.rounds ?? {};
        return [...statement.reads, ...statement.writes].forEach(({ pointer, offset, column }) => {
          if (column === undefined) return touch({ pointer, offset }, vectorBytes);
          for (let at = column; at < offsets.length; at += columns) {
            touch({ pointer, offset: offset + offsets[at] }, vectorBytes);
          }
        });
      }
      case 'gather':
        for (const source of [statement.to, ...statement.sources]) {
          if (source) touch({ pointer: statement.to.pointer, offset: source.offset }, vectorBytes);
        }
        return;
      case 'count':
        touch(statement.total, 8);
        return [statement.mask ?? [], ...statement.positions]
          .flat()
          .forEach((at) => touch(at, vectorBytes));
      case 'stitch':
        return statement.seams.forEach((word, at) => {
          const { pointer, offset } = statement.words;
          if (at % SEAM_WORDS < 2) touch({ pointer, offset: offset + 4 * word }, 4);
        });
    }
  };
  const given = reaches.map((reach, given) => ({ ...reach, given, stride: 0 }));
  for (const statement of body) visit(statement, given);
  return { leastRows, reaches };
}

function rowTileOf(statement: Statement): number {
  if (statement.kind !== 'loop') return 1;
  return Math.max(
    statement.count === 'rows' ? statement.tile : 1,
    ...statement.body.map(rowTileOf),
  );
}
