/** The routines that step one window: by gates, or for a large table by walking its diagram. */
import { printProgram } from '../../circuit/print-program';
import { largeDiagram } from '../../circuit/table';
import { call, type Code, i32, type Routine, routine, when } from '../../circuit/wasm';
import type { Law } from '../../rule/law';
import { diagramRoutines } from './diagram-kernel';
import { passProgram } from './pass-program';
import type { Scratch } from './scratch';
import type { Window } from './window';
import { gather, scatter } from './window-rows';

export const hasGates = (law: Law): boolean => !largeDiagram(law, 'window');

/** The copies of a window that a pass goes through, the start included. */
export const passBytes = ({ stride, copyBytes }: Window): number => (stride + 1) * copyBytes;

/** `generations(window, count)`, in WebAssembly. */
export const generationsRoutine = (window: Window): Routine =>
  printProgram(passProgram(window)).routines[0];

/**
 * Two routines, to be placed from position `first` of a module. The second is
 * `stepWindow(sources, offset, target, generations)`.
 */
export function windowRoutines(window: Window, scratch: Scratch, first: number): Routine[] {
  const diagram = largeDiagram(window.law, 'window');
  if (diagram) return diagramRoutines(window, diagram, scratch, first);
  const start = i32.const(scratch.reserve(passBytes(window)));
  return [
    generationsRoutine(window),
    routine('stepWindow', 4, (declare, sources, offset, target, generations) => [
      gather(window, scratch, declare, { sources: sources.get, offset: offset.get, start }),
      when(generations.get, call(first, start, generations.get)),
      scatter(window, scratch, declare, copyAfter(window, start, generations.get), target.get),
    ]),
  ];
}

export const copyAfter = ({ copyBytes }: Window, start: Code, generations: Code): Code =>
  i32.add(start, i32.mul(generations, i32.const(copyBytes)));
