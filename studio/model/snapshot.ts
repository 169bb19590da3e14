// Scenes as plain data, for browser storage, links and other workers.
import { List } from 'immutable';
import { createBoard, formatPattern, formatsFor, type Noise, parsePattern } from '../../lib';
import { type RuleSpec, type Space } from '../../lib';
import { worldOf } from './noise';
import { type About, type ChartPoint, MOST_ROWS, rowsFor, type Setting } from './scene';
import { begin, keyGenerations, newScene, type Timeline, withPast } from './timeline';
import { limitsOf, settingOf } from './world';

/** A board stays bytes, as writing a large one as text would make a running studio stutter. */
export type Frozen = (Setting & { generation: number; cells: Uint8Array }) | string;

export interface Snapshot {
  readonly world: Frozen;
  /** None if it is the world itself. */
  readonly start?: Frozen;
  /** In 1D, the generations from which the diagram's earlier rows follow. */
  readonly past?: readonly Frozen[];
  readonly about: About;
  readonly former?: readonly Setting[];
  readonly chart: readonly ChartPoint[];
  /** Missing in scenes of version 0.1, which count as drawn so that none is discarded. */
  readonly drawn?: boolean;
}

/** Version 0.1 stored a hexagonal MAP rule bare, in .rlen's order. With `==` it is in Golly's. */
const BARE_HEX_MAP = /^MAP[\w+/]{22}$/;

/** Either form holds the rule's table, if it has one. */
function freeze(world: Space): Frozen {
  if (!world.isPacked) return asText(world);
  const { rule, ...grid } = settingOf(world);
  const cells = world.sample(limitsOf(world));
  const stored = world.rule.table ?? rule.replace(BARE_HEX_MAP, '$&==');
  return { ...grid, rule: stored, generation: world.generation, cells };
}

export const asText = (world: Space): string =>
  formatPattern(world, formatsFor(world).includes('macrocell') ? 'macrocell' : 'rlen');

export function thaw(frozen: Frozen | Uint8Array): Space {
  if (typeof frozen === 'object' && 'cells' in frozen)
    return createBoard({ ...frozen, rule: thawedRule(frozen.rule) });
  let noise: Noise | undefined;
  return worldOf(parsePattern(frozen, { onNoise: (found) => (noise = found) }), noise);
}

const thawedRule = (rule: string): RuleSpec =>
  BARE_HEX_MAP.test(rule) ? parsePattern(`#RLEN 1\ndimensions = 2\nrule = ${rule}\n!`).rule : rule;

export function snapshotOf(timeline: Timeline): Snapshot {
  const { world, start, about, former, chart, drawn } = timeline;
  const rows = world.isPacked ? rowsFor(limitsOf(world).shape[0]) : MOST_ROWS;
  return {
    chart: chart.toArray(),
    world: freeze(world),
    start: start === world ? undefined : freeze(start),
    past: world.dimensions === 1 ? keyGenerations(timeline, rows - 1).map(freeze) : undefined,
    about,
    former,
    drawn,
  };
}

export function timelineOf(snapshot: Snapshot): Timeline {
  const { about, chart, past = [], former = [], drawn = true } = snapshot;
  const world = thaw(snapshot.world);
  const start = snapshot.start ? thaw(snapshot.start) : world;
  const timeline = begin({ ...newScene(world, about), start, former, drawn });
  return { ...withPast(timeline, past.map(thaw), MOST_ROWS), chart: List(chart) };
}
