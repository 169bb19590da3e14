// Live cells listed by their coordinates: the CSV and JSON of exports/coordinates.ts, read back.
import { MAX_PATTERN_DIMENSIONS } from '../cells/leaf';
import { axisNames } from '../cells/slices';
import { checkInteger, checkKeys, LifeError, show } from '../errors';
import type { Pattern } from '../pattern';
import { REACH } from './read-runs';
import type { Reading } from './reading';
import { LongRunCanvas } from './run-canvas';
import type { Line } from './source';

/** Calls `put` for each cell. */
type Rows = (put: (coord: readonly unknown[], state: unknown, at: number) => void) => void;

/** A list names no grid, so its cells keep their coordinates in unbounded space. */
function readList(reading: Reading, axes: number, rule: Line | undefined, rows: Rows): Pattern {
  const { source } = reading;
  if (axes > MAX_PATTERN_DIMENSIONS) {
    throw new LifeError(
      `Above ${MAX_PATTERN_DIMENSIONS} dimensions cells need a grid, which this list lacks; save the board as .rlen or .npy`,
    );
  }
  reading.setRule(axes, rule);
  return reading.finish(() => {
    const canvas = new LongRunCanvas(axes, reading.rule.states);
    rows((coord, state, at) =>
      source.locate(at, () => {
        const cell = coord.map((value) => checkInteger('A coordinate', value, -REACH, REACH));
        canvas.cell(cell, reading.stateOf(checkInteger('A state', state, 0), at));
      }),
    );
    return canvas.toTree();
  });
}

/** Text is left as it is where it may be rounded, as `1.2E+11`, or in thousands, as `1.000`. */
function numberIn(field: string): number | string {
  if (/^[+-]?\d+([.,]00?)?$/.test(field)) return parseInt(field);
  const [, decimals = '', power] = /^[+-]?\d(?:\.(\d+))?e\+?(\d+)$/i.exec(field) ?? [];
  return decimals.length >= Number(power) ? Number(field) : field;
}

const separatorIn = (line: string): string =>
  /[,;\t]/.exec(line)?.[0] ?? (/\s/.test(line) ? ' ' : ',');

const unquoted = (field: string): string => (/^\s*"(.*)"\s*$/.exec(field)?.[1] ?? field).trim();

const fieldsIn = (line: string, separator: string): string[] =>
  line.split(separator === ' ' ? /\s+/ : separator).map(unquoted);

/** Columns are found by name. One with no name, such as a data frame's index, is passed over. */
export function readCsv(reading: Reading, rule?: Line): Pattern {
  const { source } = reading;
  const header = source.line();
  const firstRow = source.skipSpace() ? source.line() : { text: '', at: source.at };
  source.at = firstRow.at;
  // numpy.savetxt makes the header a comment, whose separator need not be that of the rows.
  const isComment = header.text[0] === '#';
  const separator = separatorIn(isComment ? firstRow.text : header.text);
  const heading = header.text.toLowerCase().replace(/^#\s*/, '');
  const names = fieldsIn(heading, separatorIn(heading));
  const named = names.filter((name) => name && name !== 'state');
  const axes = axisNames(named.length).map((_, axis, usual) =>
    names.indexOf(named.includes('x0') ? `x${axis}` : usual[axis]),
  );
  if (axes.includes(-1) || names.indexOf('state') !== names.lastIndexOf('state')) {
    throw source.error(
      `Expected columns such as x, y, z and state, each once, but found ${show(header.text)}`,
      header.at,
    );
  }
  const stateColumn = names.indexOf('state');
  const [fewest, most] = [names.findLastIndex(Boolean) + 1, names.length];

  return source.locate(header.at, () =>
    readList(reading, axes.length, rule, (put) => {
      const row = names.map(() => 0);
      while (source.skipSpace()) {
        const { at } = source;
        if (source.integers(separator, row)) {
          const coord = axes.map((column) => row[column]);
          put(coord, stateColumn < 0 ? 1 : row[stateColumn], at);
          continue;
        }
        const line = source.line();
        const fields = fieldsIn(line.text, separator);
        if (/^#(\s|$)/.test(line.text)) reading.note(line);
        else if (fields.some(Boolean)) {
          if (fields.length < fewest || fields.slice(most).some(Boolean)) {
            throw source.error(`Expected ${fewest} fields, but found ${show(line.text)}`, line.at);
          }
          const coord = axes.map((column) => numberIn(fields[column]));
          put(coord, numberIn(fields[stateColumn] ?? '1'), line.at);
        }
      }
    }),
  );
}

export function readJson(reading: Reading, rule?: Line): Pattern {
  const { source } = reading;
  const { at } = source;
  return source.locate(at, () => {
    let text = '';
    while (source.skipSpace()) text += `${source.line().text} `;
    const list = parseJson(text);
    checkKeys('a JSON list of cells', list, ['dimensions', 'coords', 'states']);
    const { coords, states } = list;
    if (!Array.isArray(coords))
      throw new LifeError(`coords must be a list, but got ${show(coords)}`);
    if (states !== undefined && (!Array.isArray(states) || states.length !== coords.length)) {
      throw new LifeError(`states must be a list of ${coords.length}, but got ${show(states)}`);
    }
    const dimensions = checkInteger('dimensions', list.dimensions ?? coords[0]?.length, 1);
    return readList(reading, dimensions, rule, (put) =>
      coords.forEach((coord: unknown, i) => {
        if (!Array.isArray(coord) || coord.length !== dimensions) {
          throw new LifeError(`A cell needs ${dimensions} coordinates, but got ${show(coord)}`);
        }
        put(coord, states ? states[i] : 1, at);
      }),
    );
  });
}

function parseJson(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new LifeError(`This JSON is damaged or cut short (${(error as Error).message})`);
  }
}
