// Golly's batch program as an oracle. The little RLE here shares no code with lib/.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const GOLLY_RULES = '/usr/share/golly/Rules';

/**
 * Runs a pattern file up to an absolute generation, and gives the file that bgolly writes. Its RLE
 * has no position; `to: 'mc'` has, under the HashLife and Generations algorithms.
 */
export function bgolly(
  file,
  generation,
  { algorithm = 'QuickLife', to = 'rle', rules = GOLLY_RULES } = {},
): string {
  const folder = mkdtempSync(join(tmpdir(), 'life-bgolly-'));
  const [input, output] = [join(folder, 'in'), join(folder, `out.${to}`)];
  try {
    writeFileSync(input, file);
    const args = [
      '-q',
      '-q',
      '-m',
      `${generation}`,
      '-a',
      algorithm,
      '-s',
      `${rules}/`,
      '-o',
      output,
      input,
    ];
    const { error, stdout, stderr } = spawnSync('bgolly', args, { encoding: 'utf8' });
    if (!existsSync(output)) throw error ?? new Error(`bgolly wrote nothing:\n${stdout}${stderr}`);
    return readFileSync(output, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const letters = (state) =>
  (state > 24 ? 'pqrstuvwxy'[Math.floor((state - 25) / 24)] : '') +
  String.fromCharCode(65 + ((state - 1) % 24));
const TAGS = Array.from({ length: 256 }, (_, state) => (state ? letters(state) : '.'));

/** A flat 2D frame as RLE. On a bounded grid of the same size, every cell keeps its place. */
export function rleOf(cells, [width, height], rule): string {
  const tags = Array.from(cells, (state, i) => TAGS[state] + ((i + 1) % width ? '' : '$\n'));
  return `x = ${width}, y = ${height}, rule = ${rule}\n${tags.join('').slice(0, -2)}!\n`;
}

/** Cells as `[x, y, state]`, in reading order, moved so that their bounding box starts at (0, 0). */
export function cropped(cells): number[][] {
  const [left, top] = [0, 1].map((axis) => cells.reduce((a, c) => Math.min(a, c[axis]), Infinity));
  return cells
    .map(([x, y, state = 1]) => [x - left, y - top, state])
    .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

/** The `cropped` cells of a flat 2D frame. */
export const cellsOfFrame = (frame, [width]) =>
  cropped(
    [...frame].flatMap((state, i) => (state ? [[i % width, Math.floor(i / width), state]] : [])),
  );

/** The `cropped` cells of RLE that bgolly wrote. */
export function cellsOfRle(rle): number[][] {
  const body = rle.replace(/^(#|x =).*$/gm, '').replace(/\s/g, '');
  const cells = [];
  let [x, y] = [0, 0];
  for (const [, count, tag] of body.matchAll(/(\d*)([p-y]?[A-X]|[.bo$])/g)) {
    const [run, state] = [Number(count || 1), tag === 'o' ? 1 : TAGS.indexOf(tag)];
    for (let i = 0; state > 0 && i < run; i++) cells.push([x + i, y, state]);
    [x, y] = tag === '$' ? [0, y + run] : [x + run, y];
  }
  return cropped(cells);
}
