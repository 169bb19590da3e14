// Which generations a picture or an animation shows, and how they are framed.
import { LifeError } from '../errors';
import type { Space } from '../space';
import { cameraFor, GIF_LIMITS, type PixelLimits, STILL_LIMITS } from './camera';
import { checkOptions } from './check-options';
import { framing } from './framing';
import { bothSides, MAX_FRAMES, type PictureOptions, sizeOf } from './options';
import type { Picture } from './picture';
import { trailOf } from './trail';

const USUAL_FRAMES = 100;

/** The last generation, or in 1D the whole diagram. */
export function stillOf(start: Space, options: PictureOptions): Picture {
  checkOptions(start, options);
  if (options.turntable) throw new LifeError('A turntable needs an animation, and a PNG is still');
  if (start.dimensions === 1) {
    const width = start.grid?.shape[0] ?? 0;
    const rows = Math.min(Math.max(Math.floor(width / 2), 128), STILL_LIMITS.usual);
    const plan = planOf(start, options, STILL_LIMITS, rows);
    return lastOf(drawings(start, plan, options, STILL_LIMITS))();
  }
  const { generations = 0, every = 1, history = 0 } = options;
  const earlier = Math.min(history, Math.floor(generations / every));
  const plan = { frames: earlier + 1, every, generations: earlier * every };
  return lastOf(
    drawings(start.step(generations - plan.generations), plan, options, STILL_LIMITS),
  )();
}

export interface Animation {
  /** How many frames it has, unless it loops sooner. */
  readonly length: number;
  readonly frames: Generator<Picture, void>;
}

/**
 * Options are checked at the call; each frame is drawn when it is asked for. A video has room for
 * larger pictures than a GIF, and as it plays only once it never ends early.
 */
export function animationOf(start: Space, options: PictureOptions, isVideo = false): Animation {
  checkOptions(start, options);
  const { generations, history, turntable } = options;
  const limits = isVideo ? STILL_LIMITS : GIF_LIMITS;
  const plan = planOf(start, options, limits, turntable ?? USUAL_FRAMES);
  const isOpenEnded = generations === undefined && !history && !turntable && !isVideo;
  const shots = drawings(
    start,
    { ...plan, loops: isOpenEnded && start.dimensions > 1 },
    options,
    limits,
  );
  const length = Math.max(plan.frames, turntable ?? 0);
  function* frames() {
    let [frame, shot] = [0, 0];
    for (const draw of shots) {
      // A run that is shorter than its turn holds each generation for several frames.
      const end = Math.ceil((++shot * length) / plan.frames);
      for (; frame < end; frame++) yield draw(turntable && frame / turntable);
    }
  }
  return { length, frames: frames() };
}

interface FramePlan {
  readonly frames: number;
  readonly every: number;
  readonly generations: number;
  /** Whether to stop early once the start comes round again or nothing changes. */
  readonly loops?: boolean;
}

/** A long run is thinned: to a frame for each row of the largest picture, or of a sized diagram. */
function planOf(
  start: Space,
  options: PictureOptions,
  limits: PixelLimits,
  usual: number,
): FramePlan {
  const [, rows] = bothSides((start.dimensions === 1 && sizeOf(options)) || limits.largest);
  const most = Math.max(rows, options.turntable ?? 0);
  const { generations = Math.min(usual - 1, most - 1) * (options.every ?? 1) } = options;
  const { every = Math.max(1, Math.ceil(generations / (most - 1))) } = options;
  const frames = Math.ceil(generations / every) + 1;
  if (frames <= MAX_FRAMES) return { frames, every, generations };
  throw new LifeError(
    `${generations} generations, ${every} a frame, make ${frames} frames, past the limit of ${MAX_FRAMES}; raise every, or leave it out`,
  );
}

function* spacesOf(
  start: Space,
  { frames, every, generations, loops }: FramePlan,
): Generator<Space> {
  let now = start;
  yield now;
  for (let frame = 1; frame < frames; frame++) {
    const next = now.step(Math.min(every, generations - (frame - 1) * every));
    if (loops && (next.equals(start) || next.equals(now))) return;
    yield (now = next);
  }
}

/**
 * Yields a way to draw each frame. To keep a moving pattern in view it is run twice, first for its
 * reach alone, which spares keeping every generation.
 */
function* drawings(start: Space, plan: FramePlan, options: PictureOptions, limits: PixelLimits) {
  const box = framing(start, spacesOf(start, plan), options.crop);
  const subject = { box, rule: start.rule, rows: plan.frames };
  const { view, inksOf, pictureOf } = cameraFor(subject, options, limits);
  const withTrail = trailOf(options.history ?? 0);
  const diagram = start.dimensions === 1 && new Uint8Array(view.shape[0] * plan.frames);
  let row = 0;
  for (const now of spacesOf(start, plan)) {
    const inks = withTrail(inksOf(now));
    if (diagram) diagram.set(inks, inks.length * row++);
    yield (turns?: number) => pictureOf(diagram || inks, turns);
  }
}

function lastOf<T>(items: Iterable<T>): T {
  let last: T | undefined;
  for (last of items);
  return last as T;
}
