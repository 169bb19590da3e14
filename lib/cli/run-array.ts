// `run --every k -o run.npy`: a run as one array, written as it is made.
import { open } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { shownBox } from '../cells/box';
import { boxOfRun, runHeader, slabsOf } from '../formats/exports/npy-run';
import type { Space } from '../space';
import { writeOutput, writeWhole } from './files';
import type { Series } from './stepping';

/** Small frames are gathered until there are so many bytes to write. */
const WRITE_BYTES = 2 ** 20;

/** Gives the space that was reached. If that is short of the goal, a file holds the frames so far. */
export async function writeRun(path: string, series: Series): Promise<Space> {
  const { start, goal, every, stepTo } = series;
  let last = start;
  async function* frames() {
    last = start;
    for (let at = start.exact.generation; at <= goal; at += every) {
      last = await stepTo(last, at);
      if (last.exact.generation < at) return;
      yield last;
    }
  }

  // The header gives the box, so cells that can spread are run once to find it.
  let box = shownBox(start);
  const isBounded = start.extent.min.every(Number.isFinite);
  if (!isBounded) for await (const frame of frames()) box = boxOfRun(box, frame);
  const planned = (goal - start.exact.generation) / every + 1n;
  // Gzipped pieces can follow one another. At level 0 the header keeps its length, to be rewritten.
  const packed = (bytes: Uint8Array, level?: number) =>
    /\.gz$/i.test(path) ? gzipSync(bytes, { level }) : bytes;
  const header = (count: bigint) => packed(runHeader(box, count, planned), 0);

  async function stream(write: (bytes: Uint8Array) => Promise<void>): Promise<bigint> {
    await write(header(planned));
    const buffer = new Uint8Array(WRITE_BYTES);
    let [count, length] = [0n, 0];
    for await (const frame of frames()) {
      for (const slab of slabsOf(frame, box, WRITE_BYTES)) {
        if (length > 0 && length + slab.length > WRITE_BYTES) {
          await write(packed(buffer.subarray(0, length)));
          length = 0;
        }
        if (slab.length >= WRITE_BYTES) await write(packed(slab));
        else {
          buffer.set(slab, length);
          length += slab.length;
        }
      }
      count++;
    }
    if (length > 0) await write(packed(buffer.subarray(0, length)));
    return count;
  }

  if (path === '-') await stream((bytes) => writeOutput(path, bytes));
  else {
    await writeWhole(path, async (name, isDevice) => {
      const file = await open(name, 'w');
      try {
        const found = header(await stream((bytes) => file.writeFile(bytes)));
        if (isDevice) return;
        await file.write(found, 0, found.length, 0);
        await file.sync();
      } finally {
        await file.close();
      }
    });
  }
  return stepTo(last, goal);
}
