import type { Space } from '../../lib';
import { type Region, sameRegion } from './geometry';
import { HISTORY, ROW_BYTES, type SampleWindow, type SceneFrame } from './scene';
import { sample } from './world';

/** Frames worlds. It keeps the latest trail, so that a running world is unpacked once a frame. */
export class Framer {
  #latest?: { worlds: readonly Space[]; window: SampleWindow; trail: Uint32Array };

  /** Frames the last of consecutive `worlds`, with the others as its trail. */
  frame(worlds: readonly Space[], window: SampleWindow): SceneFrame {
    const cells = padded(sample(worlds[worlds.length - 1], window));
    const frame = { ...inSamples(window), scale: window.scale, cells };
    if (worlds.length === 1) return frame;
    const seen = this.#seen(worlds, window);
    const trail = seen ? this.#latest!.trail : new Uint32Array(cells.length / 4);
    for (const world of worlds.slice(seen)) {
      lengthen(
        trail,
        world === worlds.at(-1) ? cells : padded(sample(world, window)),
        worlds.length,
      );
    }
    this.#latest = { worlds, window, trail };
    return { ...frame, trail: new Uint8Array(trail.slice().buffer) };
  }

  /** How many of the worlds the kept trail already ends with. */
  #seen(worlds: readonly Space[], window: SampleWindow): number {
    const latest = this.#latest;
    if (!latest || !sameRegion(latest.window, window) || latest.window.scale !== window.scale)
      return 0;
    const seen = worlds.indexOf(latest.worlds[latest.worlds.length - 1]) + 1;
    return worlds.slice(0, seen).every((world, i) => world === latest.worlds.at(i - seen))
      ? seen
      : 0;
  }
}

/** Ages a trail by one generation, four cells to a word, and keeps `length` bits of each. */
function lengthen(trail: Uint32Array, cells: Uint8Array, length: number): void {
  const words = new Uint32Array(cells.buffer, cells.byteOffset, trail.length);
  const older = (2 ** Math.min(length, HISTORY + 1) - 2) * 0x01010101;
  for (let i = 0; i < trail.length; i++) {
    // Adding 127 carries into a byte's top bit if any lower one is set.
    const filled = (((words[i] & 0x7f7f7f7f) + 0x7f7f7f7f) | words[i]) >>> 7;
    trail[i] = ((trail[i] << 1) & older) | (filled & 0x01010101);
  }
}

/** A space-time diagram of consecutive 1D `worlds`, in a frame of `rows` rows. */
export function diagramOf(worlds: Space[], window: SampleWindow, rows: number): SceneFrame {
  const [width] = inSamples(window).shape;
  const cells = new Uint8Array(roundedUp(width * rows));
  worlds.forEach((world, row) => cells.set(sample(world, window), row * width));
  return {
    origin: [window.origin[0], 0],
    shape: [width, rows],
    scale: window.scale,
    cells,
    now: { row: worlds.length - 1, generation: worlds[worlds.length - 1].exact.generation },
  };
}

const inSamples = ({ origin, shape, scale }: SampleWindow): Region => ({
  origin,
  shape: shape.map((side) => Math.ceil(side / scale)),
});

const roundedUp = (bytes: number): number => Math.ceil(bytes / ROW_BYTES) * ROW_BYTES;

function padded(bytes: Uint8Array): Uint8Array {
  if (bytes.length % ROW_BYTES === 0) return bytes;
  const longer = new Uint8Array(roundedUp(bytes.length));
  longer.set(bytes);
  return longer;
}
