import { type Noise, parsePattern } from '../../lib';
import { fromCatalogue } from './catalogue';
import { type Edit, edited } from './editing';
import type { Form } from './form';
import { fromLink } from './link';
import { worldOf } from './noise';
import { emptied, reshaped } from './reshape';
import { type About, MOST_ROWS } from './scene';
import { remarkOnSoup, withSoup } from './soup';
import { finderIn, type Tables } from './tables';
import { back, redo, replace, reset, rewind, type Timeline, undo, withPast } from './timeline';
import { plural } from './wording';
import { settingOf } from './world';

/** A pattern in any format, a census id or a name in the catalogue. */
export interface Source {
  readonly data: string | Uint8Array;
  readonly name?: string;
  readonly rule?: string;
}

/** Every change to the scene but the passing of time. */
export type Command =
  | Edit
  | { kind: 'undo' | 'redo' | 'back' | 'reset' | 'clear' }
  | { kind: 'rewind'; generation: bigint }
  | { kind: 'fill'; seed: string; density: number }
  | { kind: 'configure'; form: Form }
  | ({ kind: 'open' } & Source)
  | { kind: 'link'; fragment: string };

const UNTITLED: About = { name: 'Untitled', comments: [] };

/** What a command needs besides the scene. */
export interface Context {
  readonly tables: Tables;
  /** Takes what the user should know of a command that works. */
  readonly remark: (text: string | undefined) => void;
}

export function applied(timeline: Timeline, command: Command, context: Context): Timeline {
  const { world, former } = timeline;
  switch (command.kind) {
    case 'paint':
    case 'select':
    case 'clearInside':
    case 'clearOutside':
    case 'fillInside':
    case 'changeInside':
    case 'land':
      return edited(timeline, command);
    case 'undo':
      return undo(timeline);
    case 'redo':
      return redo(timeline);
    case 'back':
      return back(timeline);
    case 'rewind':
      return rewind(timeline, command.generation);
    case 'reset':
      return timeline.start === world ? timeline : reset(timeline);
    case 'clear':
      return { ...replace(timeline, emptied(world), UNTITLED), former };
    case 'fill': {
      const { seed, density } = command;
      const about = { name: `Soup ${seed}`, comments: [`Seed ${seed}, density ${density}.`] };
      context.remark(remarkOnSoup(world));
      return { ...replace(timeline, withSoup(emptied(world), { seed, density }), about), former };
    }
    case 'configure':
      return configured(timeline, command.form, context);
    case 'open':
      return opened(timeline, command, context);
    case 'link': {
      const link = new URLSearchParams(command.fragment);
      const data = link.get('open');
      if (data) return opened(timeline, { data, rule: link.get('rule') ?? undefined }, context);
      const { world, about, past } = fromLink(link);
      return withPast(replace(timeline, world, about), past, MOST_ROWS);
    }
  }
}

/** Another number of dimensions makes another scene, so that the browser keeps this one too. */
function configured(timeline: Timeline, form: Form, { tables, remark }: Context): Timeline {
  const { world, about, former, drawn } = timeline;
  const after = reshaped(world, form, tables);
  const lost = world.exact.population - after.exact.population;
  if (lost > 0) remark(`${plural(lost, 'cell')} did not fit. Undo brings back the old world.`);
  const [was, is] = [world, after].map((each) => `${settingOf(each).rule} in ${each.dimensions}D`);
  const { madeFor = was } = about;
  const others = former.filter(({ shape }) => shape.length !== world.dimensions);
  return {
    ...replace(timeline, after, after.dimensions === world.dimensions ? undefined : about),
    about: { ...about, madeFor: madeFor === is ? undefined : madeFor },
    former: [...others, settingOf(world)],
    selection: undefined,
    drawn,
  };
}

export function parseSource({ data, name, rule }: Source, { tables, remark }: Context) {
  const known = typeof data === 'string' ? fromCatalogue(data) : undefined;
  const onDropped = (count: number) =>
    remark(
      `${plural(count, 'cell')} lay off the grid that the file names, and ${count > 1 ? 'were' : 'was'} left out.`,
    );
  let noise: Noise | undefined;
  const onNoise = (found: Noise) => (noise = found);
  const pattern =
    known?.withRule(tables.get(rule ?? '') ?? rule ?? known.rule) ??
    parsePattern(data, { rule, rules: finderIn(tables), onDropped, onNoise });
  const id = typeof data === 'string' && /^\s*(x[spq]\d+_\S{1,60})\s*$/.exec(data)?.[1];
  const fallback = id || name?.replace(/\.\w+(\.gz)?$/i, '') || UNTITLED.name;
  const { author, comments } = pattern;
  return { pattern, noise, about: { name: pattern.name || fallback, author, comments } };
}

function opened(timeline: Timeline, source: Source, context: Context): Timeline {
  const { pattern, noise, about } = parseSource(source, context);
  return replace(timeline, worldOf(pattern, noise), about);
}
