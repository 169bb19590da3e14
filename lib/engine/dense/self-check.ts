import { laneMask } from '../layout';
import { bindNative } from '../native';
import type { NativeProgram } from '../native/bind';
import { fillAtRandom } from '../native/trusted';
import { arenaFor } from './arena';
import type { Compiled } from './compiled';
import type { Kernel } from './kernel';
import { memoryMapOf } from './memory-map';

const ROWS = 4;

/** Whether a kernel's machine code does what its WebAssembly does, to both ends of a random board. */
export function agreesWithWasm(compiled: Compiled, native: NativeProgram): boolean {
  const [arena, map] = [arenaFor(false), memoryMapOf(compiled, 1)];
  const { layout, board } = compiled.plan;
  arena.reserve(map.spare);
  arena.user = undefined;
  arena.words(0, compiled.tables.byteLength).set(compiled.tables);
  const [rows, inUse] = [Math.min(ROWS, map.rows), laneMask(layout)];
  const bytes = Math.min(map.boardBytes, (rows + 2 * board.margins.at(-1)!) * map.rowBytes);
  const [sources, targets] = map.boards.map((at) =>
    [at, at + map.boardBytes - bytes].map((end) => arena.words(end, bytes)),
  );

  const outcomeOf = (kernel: Kernel): Int32Array[] => {
    sources.forEach(fillAtRandom);
    for (const words of targets) words.fill(0);
    kernel.sides(map.boards[0], rows);
    kernel.ends(map.boards[0]);
    kernel.band(map.boards[0], map.boards[1], map.scratches[0], rows);
    return [...sources, targets[0]].map((words) => words.slice());
  };
  const expected = outcomeOf(arena.wasmKernelOf(compiled));
  return outcomeOf(bindNative(native, arena.memory, map.buffers) as unknown as Kernel).every(
    (words, i) => {
      for (let at = 0; at < words.length; at++) {
        if ((words[at] ^ expected[i][at]) & inUse[at % inUse.length]) return false;
      }
      return true;
    },
  );
}
