// Each step down a diagram waits for the one before, so a kernel takes several levels in one step.
import { type Code, i32 } from '../../circuit/wasm';
import type { Diagram } from '../../rule/law';
import type { Scratch } from './scratch';

/** Levels are merged while their table has no more entries than this. */
const MAX_MERGED = 2 ** 14;

/** Levels as one: a row for each node of the first, in which the last cell read runs fastest. */
interface MergedLevels {
  readonly places: readonly number[];
  readonly entries: Int32Array;
}

function mergedLevelsOf({ order, levels }: Diagram, states: number): MergedLevels[] {
  const merges: MergedLevels[] = [];
  levels.forEach((entries, level) => {
    const last = merges.at(-1);
    if (!last || last.entries.length * states > MAX_MERGED)
      return merges.push({ places: [order[level]], entries });
    const merged = new Int32Array(last.entries.length * states);
    last.entries.forEach((node, at) => {
      for (let state = 0; state < states; state++)
        merged[at * states + state] = entries[node * states + state];
    });
    merges[merges.length - 1] = { places: [...last.places, order[level]], entries: merged };
  });
  return merges;
}

/** Code for a cell's next state. The tables go into `scratch`, with addresses for nodes. */
export function walkOf(
  diagram: Diagram,
  states: number,
  scratch: Scratch,
  stateAt: (place: number) => Code,
): Code {
  const merges = mergedLevelsOf(diagram, states);
  const root = merges.reduceRight((below: number | undefined, { entries }, i) => {
    const rowBytes = 4 * states ** (merges[i + 1]?.places.length ?? 0);
    const words = below === undefined ? entries : entries.map((node) => below + node * rowBytes);
    return scratch.constants(words.length, () => words);
  }, undefined)!;
  return merges.reduce((node, { places }) => {
    const within = places
      .map((place, i) => i32.mul(stateAt(place), i32.const(states ** (places.length - 1 - i))))
      .reduce((a, b) => i32.add(a, b));
    return i32.load(i32.add(node, i32.shl(within, i32.const(2))));
  }, i32.const(root));
}
