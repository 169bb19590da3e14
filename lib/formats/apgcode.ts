// An apgcode is a prefix such as `xq4_` and then cells in bands five rows high. Each column of a
// band is one base-32 digit, lowest bit on top; w, x and y abbreviate gaps; z starts the next band.
import { LifeError, show } from '../errors';

const BAND = 5;
const LONGEST_GAP = 39;

export const isApgcode = (text: string): boolean => /^x[spq]\d+_[0-9a-z]*$/.test(text);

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

/** The part after the prefix for interleaved x and y, as they lie, wherever they lie. */
export function encodeCells(cells: ArrayLike<number>): string {
  let [left, top] = [Infinity, Infinity];
  for (let i = 0; i < cells.length; i += 2) {
    left = Math.min(left, cells[i]);
    top = Math.min(top, cells[i + 1]);
  }
  const bands: number[][] = [];
  for (let i = 0; i < cells.length; i += 2) {
    const y = cells[i + 1] - top;
    (bands[Math.floor(y / BAND)] ??= [])[cells[i] - left] |= 1 << (y % BAND);
  }
  return bands.map(encodeBand).join('z') || '0';
}

/** `columns` has holes where a column is empty, which `forEach` skips. */
function encodeBand(columns: number[]): string {
  let [code, next] = ['', 0];
  columns.forEach((column, x) => {
    code += encodeGap(x - next) + column.toString(32);
    next = x + 1;
  });
  return code;
}

function encodeGap(width: number): string {
  const rest = width % LONGEST_GAP;
  const tail = ['', '0', 'w', 'x'][rest] ?? `y${(rest - 4).toString(36)}`;
  return 'yz'.repeat((width - rest) / LONGEST_GAP) + tail;
}
