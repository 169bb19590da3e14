import { parsePattern, type Space } from '../../lib';
import { fromCatalogue } from './catalogue';
import type { Form } from './form';
import { type Position, holds } from './geometry';
import { plural } from './reading';
import { refilled, reshaped } from './reshape';
import type { About } from './scene';
import { fromLink } from './snapshot';
import { back, edit, redo, replace, reset, type Timeline, undo } from './timeline';
import { limitsOf, settled } from './world';

/** Every change to the scene but the passing of time. */
export type Command =
  | { kind: 'paint'; cells: readonly Position[]; state: number; continues: boolean }
  | { kind: 'undo' | 'redo' | 'back' | 'reset' | 'clear' }
  | { kind: 'fill'; seed: string; density: number }
  | { kind: 'configure'; form: Form }
  | { kind: 'open'; data: string | Uint8Array; name?: string; rule?: string }
  | { kind: 'link'; fragment: string };

const UNTITLED: About = { name: 'Untitled', comments: [] };

export function applied(timeline: Timeline, command: Command): Timeline {
  const { world } = timeline;
  switch (command.kind) {
    case 'paint': {
      const limits = limitsOf(world);
      const cells = command.cells.filter(
        (cell) => cell.length === world.dimensions && holds(limits, cell),
      );
      return edit(timeline, world.with(cells, command.state), command.continues);
    }
    case 'undo':
      return undo(timeline);
    case 'redo':
      return redo(timeline);
    case 'back':
      return back(timeline);
    case 'reset':
      return timeline.start === world ? timeline : reset(timeline);
    case 'clear':
      return replace(timeline, refilled(world), UNTITLED);
    case 'fill': {
      const { seed, density } = command;
      const about = { name: `Soup ${seed}`, comments: [`Seed ${seed}, density ${density}.`] };
      return replace(timeline, refilled(world, { seed, density }), about);
    }
    case 'configure': {
      const about = command.form.dimensions === world.dimensions ? undefined : UNTITLED;
      return { ...replace(timeline, reshaped(world, command.form), about), drawn: timeline.drawn };
    }
    case 'open': {
      const { world, about } = opened(command);
      return replace(timeline, world, about);
    }
    case 'link': {
      const link = new URLSearchParams(command.fragment);
      const data = link.get('open');
      const { world, about } = data
        ? opened({ data, rule: link.get('rule') ?? undefined })
        : fromLink(link);
      return replace(timeline, world, about);
    }
  }
}

/** What the user should know of a command that worked. */
export function remarkOn(command: Command, before: Space, after: Space): string | undefined {
  const lost = command.kind === 'configure' ? before.exact.population - after.exact.population : 0;
  return lost > 0
    ? `${plural(lost, 'cell')} did not fit. Undo brings back the old world.`
    : undefined;
}

function opened({ data, name, rule }: Omit<Command & { kind: 'open' }, 'kind'>): {
  world: Space;
  about: About;
} {
  const known = typeof data === 'string' ? fromCatalogue(data) : undefined;
  const pattern = known?.withRule(rule ?? known.rule) ?? parsePattern(data, { rule });
  const id = typeof data === 'string' && /^\s*(x[spq]\d+_\S{1,60})\s*$/.exec(data)?.[1];
  const fallback = id || name?.replace(/\.\w+(\.gz)?$/i, '') || UNTITLED.name;
  return {
    world: settled(pattern),
    about: { name: pattern.name || fallback, author: pattern.author, comments: pattern.comments },
  };
}
