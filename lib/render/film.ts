// Which generations a picture or an animation shows, and how they are framed.
import { LifeError } from '../errors';
import { checkSpace, type Space } from '../space';
import { cameraFor, MOVING, type Picture, type Room, STILL } from './camera';
import { framing } from './framing';
import { checkOptions, type PictureOptions, roomOf } from './options';
import { trailOf } from './trail';

const [USUAL_FRAMES, MAX_FRAMES] = [100, 10_000];

/** The last generation, or in 1D the whole diagram. */
export function stillOf(start: Space, options: PictureOptions): Picture {
  checkSpace(start);
  checkOptions(options);
  if (start.dimensions === 1) {
    const width = start.grid?.shape[0] ?? 0;
    const reel = reelOf(
      start,
      options,
      STILL,
      Math.min(Math.max(Math.floor(width / 2), 128), STILL.usual),
    );
    return lastOf(film(start, reel, options, STILL))();
  }
  const { generations = 0, every = 1, history = 0 } = options;
  const earlier = Math.min(history, Math.floor(generations / every));
  const reel = { frames: earlier + 1, every, generations: earlier * every };
  return lastOf(film(start.step(generations - reel.generations), reel, options, STILL))();
}

/** Options are checked at the call; each frame is drawn when it is asked for. */
export function framesOf(start: Space, options: PictureOptions): Generator<Picture, void> {
  checkSpace(start);
  checkOptions(options);
  const reel = reelOf(start, options, MOVING, USUAL_FRAMES);
  const loops = options.generations === undefined && !options.history && start.dimensions > 1;
  const shots = film(start, { ...reel, loops }, options, MOVING);
  return (function* () {
    for (const develop of shots) yield develop();
  })();
}

interface Reel {
  readonly frames: number;
  readonly every: number;
  readonly generations: number;
  /** Whether to stop early once the start comes round again or nothing changes. */
  readonly loops?: boolean;
}

/** A long run is thinned: to a frame for each row of the largest picture, or of a sized diagram. */
function reelOf(start: Space, options: PictureOptions, room: Room, usualFrames: number): Reel {
  const [, most] = roomOf((start.dimensions === 1 && options.size) || room.largest);
  const { generations = Math.min(usualFrames - 1, most - 1) * (options.every ?? 1) } = options;
  const { every = Math.max(1, Math.ceil(generations / (most - 1))) } = options;
  const frames = Math.ceil(generations / every) + 1;
  if (frames <= MAX_FRAMES) return { frames, every, generations };
  throw new LifeError(
    `${generations} generations, ${every} a frame, make ${frames} frames, past the limit of ${MAX_FRAMES}; raise every, or leave it out`,
  );
}

function* spacesOf(start: Space, { frames, every, generations, loops }: Reel): Generator<Space> {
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
function* film(start: Space, reel: Reel, options: PictureOptions, room: Room) {
  const box = framing(start, spacesOf(start, reel), options.crop);
  const subject = { box, states: start.rule.states, rows: reel.frames };
  const { view, expose, develop } = cameraFor(subject, options, room);
  const withTrail = trailOf(options.history ?? 0);
  const diagram = start.dimensions === 1 && new Uint8Array(view.shape[0] * reel.frames);
  let row = 0;
  for (const now of spacesOf(start, reel)) {
    const inks = withTrail(expose(now));
    if (diagram) diagram.set(inks, inks.length * row++);
    yield () => develop(diagram || inks);
  }
}

function lastOf<T>(items: Iterable<T>): T {
  let last: T | undefined;
  for (last of items);
  return last as T;
}
