import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBoard, createPattern, formatPattern, parsePattern } from '../lib';
import { check, heading, race, report, rounded } from './measure';

/** A soup of density 0.5 takes about this many bytes of RLE for each cell. */
const BYTES_PER_CELL = 0.762;

const soupOf = (megabytes: number) => {
  const size = Math.round(Math.sqrt((megabytes * 1e6) / BYTES_PER_CELL));
  return createPattern(createBoard({ size, random: { seed: 1 } }), { bounded: false });
};

const body = (path: string) => readFileSync(path, 'latin1').replace(/^(#|x =).*|\s/gm, '');

/** Each time is from a file on disk to a file on disk. bgolly's has its start-up taken off. */
export async function run(megabytes = 16): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'life-bench-'));
  const [small, large, empty, ours, theirs] = ['small', 'large', 'empty', 'ours', 'theirs'].map(
    (name) => join(folder, `${name}.rle`),
  );
  const read = (path: string) => parsePattern(readFileSync(path));
  const copy = (path: string) => writeFileSync(ours, formatPattern(read(path)));
  const bgolly = (...args: string[]) => spawnSync('bgolly', ['-q', '-q', '-m', '0', ...args]);
  try {
    const soup = soupOf(megabytes);
    writeFileSync(small, formatPattern(soup));
    writeFileSync(empty, 'x = 0, y = 0\n!\n');
    check(read(small).equals(soup), 'Reading RLE');

    heading(`RLE of ${megabytes} MB`);
    const hasPeer = bgolly(empty).error === undefined;
    const peers = hasPeer
      ? [[small], ['-o', theirs, small], [empty]].map((args) => () => bgolly(...args))
      : [];
    const times = await race([() => read(small), () => copy(small), ...peers], 5);
    if (hasPeer) check(body(ours) === body(theirs), 'Writing RLE');
    ['Reading', 'Reading and writing'].forEach((work, i) => {
      const [time, peer] = [times[i], times[i + 2] - times[4]];
      if (!hasPeer) return report(work, `${rounded(time)} ms; no bgolly`);
      report(work, `${rounded(time)} ms; bgolly ${rounded(peer)} ms`, peer / time, { atLeast: 1 });
    });

    writeFileSync(large, formatPattern(soupOf(10 * megabytes)));
    const [once, tenfold] = await race([() => copy(small), () => copy(large)], 2);
    report('Ten times the size', `${rounded(tenfold)} ms`, tenfold / once, { atMost: 13 });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
