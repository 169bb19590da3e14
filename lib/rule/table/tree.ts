// The @TREE section of a .rule file: a diagram, a node to a line, that reads the cell itself last.
// A line is the node's height and then where each state leads: to an earlier line, or from height 1
// to the result. Beyond Golly's two neighbourhoods, `offsets=(1,0,0)(0,1,0)` lists any other.
import { LifeError, show } from '../../errors';
import { neighbourhoodFrom, offsetsIn, offsetsOf } from '../../stencil';
import { integerIn } from '../counts';
import { diagramOf, MAX_ENTRIES, tooLarge } from '../diagram';
import type { Offset } from '../law';
import { writeOffsets } from '../shapes';
import { compassOffsets, MAX_NEIGHBOURS, type Section, stencilOf, type TableLaw } from './lines';

const GOLLY_ORDERS = ['N W E S', 'NW NE SW SE N W E S'];

/** The order in which Golly's trees read so many neighbours. */
export function gollyOrder(neighbours: number): Offset[] | undefined {
  const points = GOLLY_ORDERS[neighbours / 4 - 1];
  return points ? compassOffsets(points) : undefined;
}

export function readTree(section: Section): TableLaw {
  const given: Record<string, string> = {};
  const nodes: number[][] = [];
  const setting = (key: string, min: number, max: number) => {
    if (key in given) return integerIn(key, given[key], min, max);
    throw new LifeError(`its @TREE has no line that starts '${key}=' above its nodes`);
  };
  section((line) => {
    const [, key, value] = /^(num_(?:states|neighbors|nodes)|offsets)\s*=\s*(.*)/.exec(line) ?? [];
    if (key) return void (given[key] = value);
    const states = setting('num_states', 2, 256);
    if (nodes.length * states > MAX_ENTRIES) throw tooLarge();
    const node = line.split(/\s+/).map((word) => (/^\d+$/.test(word) ? Number(word) : NaN));
    const fits = (to: number) => (node[0] === 1 ? to < states : nodes[to]?.[0] === node[0] - 1);
    if (node.length === states + 1 && node.slice(1).every(fits)) return void nodes.push(node);
    throw new LifeError(
      `${show(line)} is not a node: a height, then ${states} states or earlier nodes one lower`,
    );
  });

  const states = setting('num_states', 2, 256);
  const neighbours = setting('num_neighbors', 1, MAX_NEIGHBOURS);
  const listed = given.offsets && neighbourhoodFrom({ neighbourhood: offsetsIn(given.offsets) }, 2);
  const offsets = listed && listed.kind === 'offsets' ? listed.offsets : gollyOrder(neighbours);
  if (offsets?.length !== neighbours) {
    throw new LifeError(`its @TREE has ${neighbours} neighbours, but not 4, 8 or as many offsets`);
  }
  if (nodes.length !== setting('num_nodes', 1, Infinity) || nodes.at(-1)![0] !== neighbours + 1) {
    throw new LifeError(`its @TREE is cut short, or does not have ${given.num_nodes} nodes`);
  }
  const { order, ...stencil } = stencilOf(offsets);
  const transition = diagramOf(states, [...order, 0], {
    start: nodes.length - 1,
    after: (node, state) => nodes[node][state + 1],
    key: (node) => node,
    result: (state) => state,
  });
  return { states, ...stencil, transition };
}

/** The text of a .rule file for a diagram that reads the cell itself last. */
export function writeTree(name: string, law: TableLaw): string {
  const { states, dimensions, neighbourhood } = law;
  const { order, levels } = law.transition;
  const stencil = offsetsOf(neighbourhood, dimensions);
  const offsets = writeOffsets(order.slice(0, -1).map((place) => stencil[place - 1]));
  const nodes: string[] = [];
  let firstBelow = 0;
  levels.toReversed().forEach((entries, below) => {
    const first = nodes.length;
    for (let at = 0; at < entries.length; at += states) {
      const row = entries.slice(at, at + states).map((to) => to + firstBelow);
      nodes.push(`${below + 1} ${row.join(' ')}`);
    }
    firstBelow = first;
  });
  return [
    `@RULE ${name}\n\n@TREE\n\nnum_states=${states}\nnum_neighbors=${stencil.length}`,
    ...(offsets === writeOffsets(gollyOrder(stencil.length) ?? []) ? [] : [`offsets=${offsets}`]),
    `num_nodes=${nodes.length}\n${nodes.join('\n')}\n`,
  ].join('\n');
}
