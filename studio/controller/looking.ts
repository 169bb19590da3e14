import { type Size, windowOf } from '../model/camera';
import { same } from '../model/geometry';
import type { Look, Scene, Status } from '../model/scene';
import { changeToFollow, needsFollowing } from '../model/sight';
import { cameraIn, type ViewSettings } from '../model/view';
import type { Connection } from './engine';

export interface Seen {
  readonly scene: Scene;
  /** How the view must change to go with the cells. */
  readonly moved?: Partial<ViewSettings>;
}

export const windowFor = (view: ViewSettings, { windowed, extent }: Status, size: Size) =>
  windowed ? windowOf(cameraIn(view, extent, size), size) : undefined;

/** The scene that comes after `before` in a view, which follows the cells as generations pass. */
export async function lookThrough(
  engine: Connection,
  { view, size, before }: { view: ViewSettings; size: Size; before: Status },
  look: Pick<Look, 'history' | 'previous'>,
): Promise<Seen> {
  const [window, bounds] = [windowFor(view, before, size), needsFollowing(view, before)];
  const scene = await engine.call('look', { ...look, window, bounds });
  const { status } = scene;
  const hasRun =
    status.generation !== before.generation && same(status.setting.shape, before.setting.shape);
  const moved = hasRun ? changeToFollow(view, before, scene, size) : undefined;
  const wanted = moved && windowFor({ ...view, ...moved }, status, size);
  if (!wanted || JSON.stringify(wanted) === JSON.stringify(window)) return { scene, moved };
  return { scene: await engine.call('look', { ...look, window: wanted, bounds }), moved };
}
