import type { Footprint, Reach } from '../../circuit/footprint';
import { hostHere } from './host';

/** A program's machine code, as plain data that can be sent to a thread. */
export interface NativeProgram {
  readonly address: bigint;
  readonly routines: Readonly<Record<string, Footprint & { readonly entry: number }>>;
}

/** The bytes from `start` up to `end` of a memory. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

/**
 * The routines, to be called as their WebAssembly twins are. Nothing stops machine code at the end
 * of a memory, so each call is refused unless all that it can touch lies within the buffers.
 */
export function bindNative(
  program: NativeProgram,
  memory: WebAssembly.Memory,
  buffers: readonly Extent[],
): Record<string, (...args: number[]) => void> {
  const needed = Math.max(...buffers.map(({ end }) => end));
  let bytes = new Uint8Array(0);

  const bind = ({ entry, leastRows, reaches }: NativeProgram['routines'][string]) => {
    const call = hostHere()!.callable(program.address + BigInt(entry), 4);
    const fits = (pointer: number, { low, high, perRow }: Reach, rows: number): boolean => {
      for (const { start, end } of buffers) {
        if (pointer + low >= start && pointer + high + (rows - leastRows) * perRow <= end)
          return true;
      }
      return false;
    };
    return (...args: number[]) => {
      const rows = args[reaches.length] ?? leastRows;
      // A memory that grows may move, which empties the view of it.
      if (bytes.length < needed) bytes = new Uint8Array(memory.buffer);
      let isSafe = bytes.length >= needed && Number.isInteger(rows) && rows >= leastRows;
      for (let i = 0; i < reaches.length; i++) isSafe &&= fits(args[i], reaches[i], rows);
      if (!isSafe) throw new RangeError(`A kernel would leave its buffers, given ${args}`);
      call(bytes, args[0], args[1] ?? rows, args[2] ?? rows, rows);
    };
  };
  // The program is named within each routine, so that its pages stay mapped while one can be called.
  const names = Object.keys(program.routines);
  return Object.fromEntries(
    names.map((name) => [name, Object.assign(bind(program.routines[name]), { program })]),
  );
}
