// An apgcode is a prefix such as `xq4_` and then cells in bands five rows high. Each column of a
// band is one base-32 digit, lowest bit on top; w, x and y abbreviate gaps; z starts the next band.
import { LifeError, show } from '../errors';

const BAND = 5;
const LONGEST_GAP = 39;
const FOLD = /(y?z)\((\d+)\)/g;

export const isApgcode = (text: string): boolean => /^x[spq]\d+_[0-9a-z_]*$/.test(text);

/**
 * The live cells of a whole apgcode, each as x, y and its state. Under a Generations rule Catagolue
 * writes a layer after each underscore: the cells in state 1, the dying cells, and then, lowest bit
 * first, how many more generations each of those will be dying.
 */
export function cellsOfApgcode(code: string, states: number): number[][] {
  const [prefix, ...layers] = code.split('_');
  if (layers.length > 1 && states === 2) {
    throw new LifeError(
      'This apgcode has layers, for a Generations rule, but holds no rule; give that rule with it',
    );
  }
  const bits = new Map<string, number>();
  layers.map(decodeCells).forEach((cells, layer) => {
    for (let i = 0; i < cells.length; i += 2) {
      const place = `${cells[i]} ${cells[i + 1]}`;
      bits.set(place, (bits.get(place) ?? 0) + 2 ** layer);
    }
  });
  if (prefix[1] === 's' ? Number(prefix.slice(2)) !== bits.size : bits.size === 0) {
    throw new LifeError(
      `The ${bits.size} cells of this apgcode do not fit its prefix ${show(prefix)}`,
    );
  }
  return Array.from(bits, ([place, value]) => {
    const dying = states - 1 - Math.floor(value / 4);
    if (value !== 1 && (value % 4 !== 2 || dying < 2)) {
      throw new LifeError(`The layers of this apgcode do not fit a rule of ${states} states`);
    }
    return [...place.split(' ').map(Number), value === 1 ? 1 : dying];
  });
}

/** The cells after the prefix, as interleaved x and y. */
export function decodeCells(body: string): number[] {
  const cells: number[] = [];
  let [x, top] = [0, 0];
  for (const [item] of body.matchAll(/y.?|./gs)) {
    if (!/^(y[0-9a-z]|[0-9a-xz])$/.test(item)) {
      throw new LifeError(`${show(item)} is not a column or a gap in the apgcode ${show(body)}`);
    }
    if (item === 'z') [x, top] = [0, top + BAND];
    else if (item === 'w') x += 2;
    else if (item === 'x') x += 3;
    else if (item[0] === 'y') x += 4 + parseInt(item[1], 36);
    else {
      const column = parseInt(item, 32);
      for (let row = 0; row < BAND; row++) if ((column >> row) & 1) cells.push(x, top + row);
      x++;
    }
  }
  return cells;
}

/**
 * The part after the prefix for interleaved x and y, counted from the origin. It is folded, so that
 * empty space costs nothing: a run of `z` or `yz` is written once, with its count. Folded codes sort
 * as they do in full, because such a run always ends in something that sorts before more of it.
 */
export function foldedCode(cells: ArrayLike<number>): string {
  let width = 0;
  for (let i = 0; i < cells.length; i += 2) width = Math.max(width, cells[i] + 1);
  const places = new Float64Array(cells.length / 2).map((_, i) => {
    const [x, y] = [cells[2 * i], cells[2 * i + 1]];
    return (Math.floor(y / BAND) * width + x) * BAND + (y % BAND);
  });
  places.sort();
  let [code, lastBand, nextX] = ['', 0, 0];
  for (let i = 0; i < places.length;) {
    const column = Math.floor(places[i] / BAND);
    const [band, x] = [Math.floor(column / width), column % width];
    let digit = 0;
    while (i < places.length && places[i] < (column + 1) * BAND) digit |= 1 << (places[i++] % BAND);
    if (band > lastBand) nextX = 0;
    code += fold('z', band - lastBand) + encodeGap(x - nextX) + digit.toString(32);
    [lastBand, nextX] = [band, x + 1];
  }
  return code || '0';
}

function encodeGap(width: number): string {
  const rest = width % LONGEST_GAP;
  const tail = ['', '0', 'w', 'x'][rest] ?? `y${(rest - 4).toString(36)}`;
  return fold('yz', (width - rest) / LONGEST_GAP) + tail;
}

const fold = (item: string, count: number): string =>
  count === 0 ? '' : `${item}(${String(count).padStart(10, '0')})`;

export const unfolded = (code: string): string =>
  code.replace(FOLD, (_, item: string, count: string) => item.repeat(Number(count)));

export function unfoldedLength(code: string): number {
  let { length } = code;
  for (const [all, item, count] of code.matchAll(FOLD))
    length += item.length * Number(count) - all.length;
  return length;
}
