import { LifeError } from '../errors';
import { MOORE, offsetsOf, radiusOf } from '../stencil';
import { byCountsAlone } from './arrangement';
import { lawOf } from './bind';
import { diagramOf } from './diagram';
import { type Diagram, type Law, nextInBands } from './law';
import { withoutMarks } from './live';
import { withBase } from './marks';
import { parseRule } from './parse';
import { definitionOf, Rule, type RuleCode } from './rule';
import { stencilOf } from './table/lines';
import { writeTree } from './table/tree';

/**
 * The rule for a slice across `axis`: the same one if it fits a dimension fewer, or else what it
 * does within a layer whose neighbouring layers are dead.
 */
export function ruleOfLayer(rule: Rule, dimensions: number, axis: number): Rule {
  try {
    return parseRule(rule, dimensions - 1);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
  }
  const law = lawOf(rule, dimensions);
  const { states, neighbourhood, transition } = law;
  const all = () => offsetsOf(neighbourhood, dimensions);
  const inLayer = () => all().flatMap((offset, place) => (offset[axis] === 0 ? [place] : []));
  const listed =
    neighbourhood.kind === 'offsets'
      ? inLayer().map((place) => all()[place].toSpliced(axis, 1))
      : undefined;
  // With no neighbour in the layer any stencil will do, as the rule then reads none of it.
  const stencil = listed
    ? { neighbourhood: listed.length > 0 ? listed : 'moore' }
    : { neighbourhood: neighbourhood.kind, radius: radiusOf(neighbourhood) };
  const from = (code: object) =>
    parseRule({ states, ...stencil, ...code } as RuleCode, dimensions - 1);

  switch (transition.kind) {
    case 'count':
      return from({
        byCount: (state: number, count: number) =>
          nextInBands(transition.bands[state], listed?.length === 0 ? 0 : count),
      });
    case 'cell': {
      const [places, dead] = [inLayer(), all().map(() => 0)];
      const around = (near: number[]) =>
        places.reduce((list, place, i) => list.with(place, near[i]), dead);
      return from({
        byCell: (state: number, near: number[]) => transition.next(state, around(near)),
      });
    }
    case 'arrangement': {
      const [left, right] = inLayer().map((place) => 2 << place);
      const lives = Uint8Array.from(
        { length: 8 },
        (_, i) => transition.lives[(i & 1) | (i & 2 && left) | (i & 4 && right)],
      );
      const line = {
        states,
        neighbourhood: MOORE,
        transition: { ...transition, lives },
        dimensions: 1,
      };
      const counted = byCountsAlone(line);
      if (counted || states === 2)
        return new Rule({ ...line, transition: counted ?? line.transition });
      break;
    }
    case 'marked': {
      const base = ruleOfLayer(withoutMarks(rule), dimensions, axis);
      return new Rule(withBase(definitionOf(rule), definitionOf(base)));
    }
    case 'table':
      return parseRule(tableOfLayer(`${rule}-layer`, law, transition, axis));
    case 'weighted':
    case 'inverted':
    case 'strobing':
  }
  throw new LifeError(
    `No 1D rule acts as ${rule} does along a line; change the rule with withRule first`,
  );
}

function tableOfLayer(name: string, law: Law, { order, levels }: Diagram, axis: number): string {
  const { states, dimensions } = law;
  const all = offsetsOf(law.neighbourhood, dimensions);
  const kept = order.filter((place) => place > 0 && all[place - 1][axis] === 0);
  const offsets = kept.map((place) => all[place - 1].toSpliced(axis, 1));
  // With no neighbour in the layer any will do, as the rule then reads none.
  const layer = stencilOf(kept.length > 0 ? offsets : offsetsOf(MOORE, dimensions - 1).slice(0, 1));

  // A tree reads the cell itself last, so until then there is a walk for each state that it may have.
  const walked = ({ level, nodes }: Walks, state: number): Walks => {
    for (let isRead = false; level < order.length; level++) {
      const isKept = kept.includes(order[level]);
      if (isKept && isRead) break;
      isRead ||= isKept;
      const [entries, isOwn] = [levels[level], order[level] === 0];
      nodes = nodes.map((node, own) => entries[node * states + (isOwn ? own : isKept ? state : 0)]);
    }
    return { level, nodes };
  };
  const transition = diagramOf<Walks>(states, [...layer.order, 0], {
    start: { level: 0, nodes: Array<number>(states).fill(0) },
    after: (walks, state, level) =>
      level < layer.order.length ? walked(walks, state) : { ...walks, nodes: [walks.nodes[state]] },
    key: ({ nodes }) => nodes.join(),
    result: ({ nodes }) => nodes[0],
  });
  return writeTree(name, { ...layer, states, transition });
}

interface Walks {
  readonly level: number;
  readonly nodes: readonly number[];
}
