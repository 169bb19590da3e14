import { axisNames } from '../../cells/slices';
import { LifeError } from '../../errors';
import type { Space } from '../../space';
import { joined, textBytes } from '../bytes';

const MAX_NUMBERS = 2 ** 27;

/** Text is made in batches, since a whole file could outgrow the longest string. */
const BATCH = 2 ** 14;

/** A header, then a row for each live cell. Only a rule with more states gets a `state` column. */
export function toCsv(space: Space): Uint8Array {
  const { count, coordAt, states } = liveCells(space);
  const header = [...axisNames(space.dimensions), ...(states ? ['state'] : [])];
  const row = (i: number) => (states ? `${coordAt(i)},${states[i]}\n` : `${coordAt(i)}\n`);
  return joined([textBytes(`${header.join(',')}\n`), ...listed(count, '', row)]);
}

/** `{ dimensions, coords }`, and `states` beside `coords` for a rule with more than two. */
export function toJson(space: Space): Uint8Array {
  const { count, coordAt, states } = liveCells(space);
  return joined([
    textBytes(`{"dimensions":${space.dimensions},"coords":[`),
    ...listed(count, ',', (i) => `[${coordAt(i)}]`),
    ...(states ? [textBytes('],"states":['), ...listed(count, ',', (i) => `${states[i]}`)] : []),
    textBytes(']}\n'),
  ]);
}

function liveCells(space: Space) {
  const [count, dimensions] = [Number(space.exact.population), space.dimensions];
  if (count * dimensions > MAX_NUMBERS) {
    throw new LifeError(
      `${count} live cells of ${dimensions} coordinates each are past the limit of 2^27 numbers in a list; use .npy for a full board, or .mc for a huge pattern`,
    );
  }
  const coords = space.coords();
  function coordAt(i: number): string {
    let text = `${coords[i * dimensions]}`;
    for (let axis = 1; axis < dimensions; axis++) text += `,${coords[i * dimensions + axis]}`;
    return text;
  }
  if (space.rule.states === 2) return { count, coordAt };
  return { count, coordAt, states: space.states() };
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
