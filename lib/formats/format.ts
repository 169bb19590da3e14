import { identify } from '../discover/identify';
import { checkKeys, LifeError, show } from '../errors';
import { centredCells, patternOf } from '../pattern';
import { checkNotes, NOTES } from '../pattern/options';
import { gollyRule3D } from '../rule/parse';
import { gridSuffix } from '../rule/suffix';
import { checkSpace, type Space } from '../space';
import { type Notes, type Parts, partsOf } from '../space/parts';
import { textBytes } from './bytes';
import { writeMacrocell } from './macrocell';
import { writeLife105, writeLife106, writePlaintext } from './plain';
import { LARGEST_CUBE, SMALLEST_CUBE, writeRle3 } from './rle3';
import { writeRlen } from './rlen';
import { writeRle } from './write-rle';

/** What a format cannot hold of a space, if anything. */
type Lack = (space: Space) => string | undefined;

const inDimensions =
  (wanted: number): Lack =>
  ({ dimensions }) =>
    dimensions === wanted ? undefined : `${dimensions}D cells`;
const anyGrid: Lack = ({ grid }) => grid && 'a bounded grid';
const gridWithNoSuffix: Lack = ({ grid }) =>
  grid &&
  (gridSuffix(grid) === undefined || grid.shape.some((size) => size > 2e9 && size < Infinity))
    ? "this grid's shape and edges"
    : undefined;
const ruleUnlike =
  (pattern: RegExp): Lack =>
  ({ rule }) =>
    pattern.test(rule.toString(2)) ? undefined : `the rule ${rule.toString(2)}`;
const notLife = ruleUnlike(/^B3\/S23$/);
const notGolly3D: Lack = ({ rule }) => (gollyRule3D(rule) ? undefined : `the rule ${rule}`);

const notCubicTorus: Lack = ({ grid }) => {
  const side = grid?.shape[0] ?? 0;
  const isTorus = grid?.shape.every((size, axis) => size === side && grid.edges[axis] === 'wrap');
  if (isTorus && side >= SMALLEST_CUBE && side <= LARGEST_CUBE) return undefined;
  return `${grid ? 'this grid' : 'unbounded space'}, only a cubic torus of size ${SMALLEST_CUBE} to ${LARGEST_CUBE}`;
};

/** Ids carry their rule, except where they are apgcodes. */
const ruleOfApgcode: Lack = (space) =>
  space.dimensions === 2 && space.rule.states === 2 ? notLife(space) : undefined;

const flat = inDimensions(2);

const WRITERS = {
  rle: { write: writeRle, lacks: [flat, gridWithNoSuffix] },
  rlen: { write: writeRlen, lacks: [] },
  rle3: { write: writeRle3, lacks: [inDimensions(3), notGolly3D, notCubicTorus] },
  macrocell: { write: writeMacrocell, lacks: [flat, gridWithNoSuffix] },
  plaintext: { write: writePlaintext, lacks: [flat, notLife, anyGrid] },
  life105: { write: writeLife105, lacks: [flat, ruleUnlike(/^B\d*\/S\d*$/), anyGrid] },
  life106: { write: writeLife106, lacks: [flat, notLife, anyGrid] },
  apgcode: { write: writeId, lacks: [anyGrid, ruleOfApgcode] },
} satisfies Record<string, { write: (parts: Parts) => Uint8Array; lacks: Lack[] }>;

const EXTENSIONS = {
  mc: 'macrocell',
  cells: 'plaintext',
  txt: 'plaintext',
  lif: 'life105',
  life: 'life105',
} as const;

export type Format = keyof typeof WRITERS;

const FORMATS = Object.keys(WRITERS) as readonly Format[];

/** The format that a name or an extension stands for: `macrocell`, `.mc`, `Life 1.06`. */
export function formatNamed(name: string): Format | undefined {
  const plain = name.toLowerCase().replace(/[.\s_-]/g, '');
  if (Object.hasOwn(EXTENSIONS, plain)) return EXTENSIONS[plain as keyof typeof EXTENSIONS];
  return FORMATS.find((format) => format === plain);
}

/** The text of a file: RLE if that holds the cells, the rule and the grid, or else .rlen, unless told. */
export function formatPattern(
  space: Space,
  format?: Format | keyof typeof EXTENSIONS,
  notes?: Notes,
): string {
  return new TextDecoder().decode(encodePattern(space, format, notes));
}

export function encodePattern(space: Space, name?: string, notes?: Notes): Uint8Array {
  checkSpace(space);
  if (notes !== undefined) checkKeys('the notes', notes, NOTES);
  name ??= usualFormat(space);
  const format = typeof name === 'string' ? formatNamed(name) : undefined;
  if (!format) {
    throw new LifeError(`Unknown format ${show(name)}; the formats are ${FORMATS.join(', ')}`);
  }
  checkFormat(space, format);
  const parts = { ...partsOf(space), cells: centredCells(space) };
  return WRITERS[format].write(notes ? { ...parts, notes: checkNotes(notes) } : parts);
}

function lackOf(space: Space, format: Format): string | undefined {
  if (space.noise && format !== 'rlen') return 'noise';
  for (const lack of WRITERS[format].lacks) if (lack(space)) return lack(space);
}

/** The formats that can hold a space's dimensions, rule and grid. */
export const formatsFor = (space: Space): Format[] =>
  FORMATS.filter((format) => space.rule.isCompiled && !lackOf(space, format));

/** RLE where it will do, as every other program reads it. */
export const usualFormat = (space: Space): Format => (lackOf(space, 'rle') ? 'rlen' : 'rle');

/** Checks only what no step can change, so that a long run can ask first. */
export function checkFormat(space: Space, format: Format): void {
  if (!space.rule.isCompiled) {
    throw new LifeError(
      'A cell function cannot be saved; give the rule as { byCount } or through tabulateRule, or keep cells()',
    );
  }
  const lack = lackOf(space, format);
  if (lack === undefined) return;
  const able = (['rle', 'rle3', 'rlen'] as const).filter((other) => !lackOf(space, other));
  throw new LifeError(
    `The ${format} format cannot hold ${lack}; use ${able.map((name) => `.${name}`).join(' or ')}`,
  );
}

function writeId(parts: Parts): Uint8Array {
  const pattern = patternOf(parts);
  const { id, start } = identify(pattern);
  if (id && start === 0) return textBytes(id);
  throw new LifeError(
    `An apgcode holds only a still life, an oscillator or a spaceship, and this was not seen to recur; use .${usualFormat(pattern)}`,
  );
}
