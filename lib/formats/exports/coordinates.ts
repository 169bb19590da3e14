import { Board } from '../../board';
import { LifeError } from '../../errors';
import { axisNames } from '../../render/box';
import { type Cells, populationOf } from '../cells';
import { joined, textBytes } from './parts';

const MAX_NUMBERS = 2 ** 27;

/** Text is made in batches, since a whole file could outgrow the longest string. */
const BATCH = 2 ** 14;

/** A header, then a row for each live cell. Only a rule with more states gets a `state` column. */
export function toCsv(source: Cells): Uint8Array {
  const { count, coordAt, states } = liveCells(source);
  const header = [...axisNames(source.dimensions), ...(states ? ['state'] : [])];
  const row = (i: number) => (states ? `${coordAt(i)},${states[i]}\n` : `${coordAt(i)}\n`);
  return joined([textBytes(`${header.join(',')}\n`), ...listed(count, '', row)]);
}

/** `{ dimensions, coords }`, and `states` beside `coords` for a rule with more than two. */
export function toJson(source: Cells): Uint8Array {
  const { count, coordAt, states } = liveCells(source);
  return joined([
    textBytes(`{"dimensions":${source.dimensions},"coords":[`),
    ...listed(count, ',', (i) => `[${coordAt(i)}]`),
    ...(states ? [textBytes('],"states":['), ...listed(count, ',', (i) => `${states[i]}`)] : []),
    textBytes(']}\n'),
  ]);
}

function liveCells(source: Cells) {
  const [count, dimensions] = [Number(populationOf(source)), source.dimensions];
  if (count * dimensions > MAX_NUMBERS) {
    throw new LifeError(
      `${count} live cells of ${dimensions} coordinates each are past the limit of 2^27 numbers in a list; use .npy for a full board, or .mc for a huge pattern`,
    );
  }
  const coords = source.coords();
  function coordAt(i: number): string {
    let text = `${coords[i * dimensions]}`;
    for (let axis = 1; axis < dimensions; axis++) text += `,${coords[i * dimensions + axis]}`;
    return text;
  }
  if (source.rule.states === 2) return { count, coordAt };
  const states = source instanceof Board ? source.cells().filter(Boolean) : source.states();
  return { count, coordAt, states };
}

function* listed(count: number, separator: string, item: (i: number) => string) {
  for (let first = 0; first < count; first += BATCH) {
    let text = '';
    for (let i = first; i < Math.min(first + BATCH, count); i++) {
      text += i === 0 ? item(i) : separator + item(i);
    }
    yield textBytes(text);
  }
}
