import { CATALOGUE, catalogue, createBoard, createPattern, type Pattern, RECIPES } from '../../lib';
import { seedBoard } from '../../lib';
import type { Card } from './search';
import { packedIfSmall } from './world';

const GROUPS = {
  gun: 'Guns',
  puffer: 'Puffers',
  spaceship: 'Spaceships',
  oscillator: 'Oscillators',
  methuselah: 'Long-lived seeds',
  'still-life': 'Still lifes',
};

/** Wolfram's rules, each from one live cell. */
const LINES = ['Rule 30', 'Rule 90', 'Rule 110', 'Rule 150'];

/** By then a rule's soup shows what the rule is known for. */
const PREVIEW_GENERATION = 40;

/** The patterns, and a seeded board for each named rule; higher dimensions first. */
export function cards(): Card[] {
  const patterns = (belongs: (dimensions: number, kind: string) => boolean, group: string) =>
    CATALOGUE.filter(({ dimensions, kind }) => belongs(dimensions, kind)).map(
      ({ name, title, description, dimensions, kind, rule, credit }) => ({
        name,
        title,
        group,
        description: `${dimensions}D. ${description}`,
        dimensions,
        isPart: true,
        keywords: `${kind} ${GROUPS[kind]} ${rule} ${credit}`,
      }),
    );
  const rules = (dimensions: number) =>
    RECIPES.filter(({ shape }) => shape.length === dimensions).map(({ rule }) => ({
      name: rule,
      title: rule,
      group: `Rules in ${dimensions}D`,
      description: `A soup under the rule ${rule}.`,
      dimensions,
    }));
  return [
    ...rules(3),
    ...patterns((dimensions) => dimensions > 2, 'Patterns in 3D and beyond'),
    ...Object.entries(GROUPS).flatMap(([wanted, group]) =>
      patterns((dimensions, kind) => dimensions <= 2 && kind === wanted, group),
    ),
    ...rules(2),
    ...LINES.map((name) => ({
      name,
      title: name,
      group: 'Rules in 1D',
      description: 'From one live cell.',
      dimensions: 1,
    })),
  ];
}

export function fromCatalogue(text: string): Pattern | undefined {
  const name = text.trim();
  if (name.length > 100) return undefined;
  try {
    return catalogue(name);
  } catch {
    // It may yet be the name of a rule.
  }
  if (LINES.includes(name)) {
    const line = createBoard({ shape: [201], rule: name.replace('Rule ', 'W'), alive: [100] });
    return createPattern(line).withNotes({ name });
  }
  const recipe = RECIPES.find(({ rule }) => rule.toLowerCase() === name.toLowerCase());
  return recipe && createPattern(seedBoard(recipe.rule)).withNotes({ name: recipe.rule });
}

/** A PNG file. */
export async function previewOf(name: string, theme: 'light' | 'dark'): Promise<Uint8Array> {
  const { renderPng } = await import('../../lib/render');
  const isPattern = CATALOGUE.some((entry) => entry.name === name);
  const generations = isPattern ? 0 : PREVIEW_GENERATION * (LINES.includes(name) ? 3 : 1);
  return renderPng(packedIfSmall(fromCatalogue(name)!), { size: [288, 216], theme, generations });
}
