import { workspaceOf } from '../../cells/workspace';
import { printProgram } from '../../circuit/print-program';
import type { Program } from '../../circuit/program';
import { assemble, instantiate } from '../../circuit/wasm';
import { mix, sameWords } from '../../hash';
import { bindNative, compileNative, distrustMachineCode } from '.';
import type { NativeProgram } from './bind';

export type Routines<Name extends string> = Record<Name, (...args: number[]) => void>;

/** Random cells. From word to word the density halves, so that some live under any rule. */
export function fillAtRandom(words: Int32Array): void {
  const cells = Int32Array.from({ length: 1021 }, (_, at) => {
    let word = -1;
    for (let draw = 0; draw <= at % 7; draw++) word &= mix(mix(at, 0), draw + 1);
    return word;
  });
  for (let at = 0; at < words.length; at += cells.length)
    words.set(cells.subarray(0, words.length - at), at);
}

/** The machine code of a program with no tables, if a trial on so many bytes ends as in WebAssembly. */
export function trustedNative<Name extends string>(
  program: Program<Name>,
  bytes: number,
  trial: (routines: Routines<Name>) => void,
): NativeProgram | undefined {
  const native = compileNative(program);
  if (!native) return undefined;
  const { memory, words } = workspaceOf(bytes);
  const [expected, found] = [
    instantiate(assemble(printProgram(program).routines), memory),
    bindNative(native, memory, [{ start: 0, end: bytes }]),
  ].map((routines) => {
    fillAtRandom(words.subarray(0, bytes / 4));
    trial(routines as Routines<Name>);
    return words.slice(0, bytes / 4);
  });
  if (sameWords(expected, found)) return native;
  distrustMachineCode();
  return undefined;
}
