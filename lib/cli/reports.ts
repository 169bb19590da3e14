// Censuses and sweeps as text for a terminal or a spreadsheet.
import { type Census, OUTCOMES } from '../discover/census';
import { describeObjects } from '../discover/summary';
import type { Sweep } from '../discover/sweep';
import { BEHAVIOURS } from '../discover/verdict';
import { counted, printable } from './messages';

type TableRow = readonly (string | number | undefined)[];

/** How many rules a sweep's table shows. Its JSON and CSV hold them all. */
const SHOWN_RULES = 30;

/** A result holds a table's whole text as its rule. */
const nameOf = (rule: string): string => /@RULE\s+(\S+)/.exec(rule)?.[1] ?? rule;

const CENSUS_HEAD = ['count', 'kind', 'period', 'speed', 'population', 'soup', 'id', 'name'];

/** Soups that came to no end are rows too, so that they can be replayed. */
function censusRows({ objects, outcomes }: Census): TableRow[] {
  const endless = (['unsettled', 'exploded'] as const).filter((name) => outcomes[name].count > 0);
  return [
    ...objects.map(({ count, kind, period, speed, population, soup, id, name, emits }) => {
      const label = emits ? `emits ${describeObjects(emits)}` : name;
      return [count, kind, period, speed, population, soup, id, label];
    }),
    ...endless.map((name) => [outcomes[name].count, name, '', '', '', outcomes[name].soup, '', '']),
  ];
}

export const censusCsv = (census: Census): string => csv([CENSUS_HEAD, ...censusRows(census)]);

export function censusTable(census: Census): string {
  const { rule, shape, density, symmetry, seed } = census.parameters;
  const ends = OUTCOMES.map(
    (name) => `${census.outcomes[name].count.toLocaleString('en')} ${name}`,
  );
  return lines([
    `${nameOf(rule)}: ${counted(census.soups, 'soup')} of ${shape.join('×')} at density ${density}, symmetry ${symmetry}, seed ${seed}`,
    `${ends.join(', ')}; ${counted(census.objects.length, 'kind')} of object`,
    ...aligned(CENSUS_HEAD, censusRows(census)),
  ]);
}

const SWEEP_HEAD =
  'rule,behaviour,soups,spaceships,thickened,oscillators,still lifes,soup,best find'.split(',');

const sweepRows = ({ rules }: Sweep): TableRow[] =>
  rules.map(({ rule, behaviour, soups, spaceships, oscillators, stillLifes, finds }) => {
    const own = finds.filter(({ kind, thickened }) => kind === 'spaceship' && !thickened);
    const best = finds.find(({ emits }) => emits) ?? own.at(0) ?? finds.at(0);
    const counts = [soups, spaceships, spaceships - own.length, oscillators, stillLifes];
    return [nameOf(rule), behaviour, ...counts, best?.soup, best?.id];
  });

export const sweepCsv = (sweep: Sweep): string => csv([SWEEP_HEAD, ...sweepRows(sweep)]);

export function sweepTable(sweep: Sweep): string {
  const { shape, density, symmetry, seed, soups } = sweep.parameters;
  const classes = BEHAVIOURS.map(
    (name) => `${sweep.rules.filter(({ behaviour }) => behaviour === name).length} ${name}`,
  );
  const hidden = sweep.rules.length - SHOWN_RULES;
  return lines([
    `${counted(sweep.rules.length, 'rule')}: ${classes.join(', ')}`,
    `up to ${counted(soups, 'soup')} each, of ${shape.join('×')} at density ${density}, symmetry ${symmetry}, seed ${seed}`,
    ...aligned(SWEEP_HEAD, sweepRows(sweep).slice(0, SHOWN_RULES)),
    ...(hidden > 0 ? [`and ${hidden} more; --csv or --json lists them all`] : []),
  ]);
}

/** A blank line and then columns, with numbers to the right; nothing if there are no rows. */
function aligned(head: TableRow, rows: readonly TableRow[]): string[] {
  if (rows.length === 0) return [];
  const texts = [head, ...rows].map((row) => row.map((cell) => String(cell ?? '')));
  const pads = head.map((_, column) => {
    const width = texts.reduce((widest, row) => Math.max(widest, row[column].length), 0);
    const isNumeric = rows.some((row) => typeof row[column] === 'number');
    return (text: string) => (isNumeric ? text.padStart(width) : text.padEnd(width));
  });
  const padded = (row: string[]) => row.map((text, column) => pads[column](text)).join('  ');
  return ['', ...texts.map((row) => padded(row).trimEnd())];
}

const csv = (rows: readonly TableRow[]): string =>
  lines(rows.map((row) => row.map(csvField).join(',')));

/** An apostrophe keeps a formula as text, also after a `;`, where some spreadsheets start a cell. */
function csvField(cell: TableRow[number] = ''): string {
  const text = String(cell).replace(/(?<=^|;)(?=[\s"]*[=+\-@])/g, "'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A seed, and any field of a saved file, may hold control codes. */
const lines = (texts: readonly string[]): string =>
  texts.map((text) => `${printable(text).replace(/[\n\t]/g, ' ')}\n`).join('');
