import type { Size } from '../model/camera';
import { homeCamera, type Look, type Scene, type Status, windowOf } from '../model/scene';
import { following, tracks } from '../model/sight';
import type { ViewSettings } from '../model/view';
import type { Connection } from './engine';

export interface Seen {
  readonly scene: Scene;
  /** How the view must change to go with the cells. */
  readonly moved?: Partial<ViewSettings>;
}

export const windowFor = (view: ViewSettings, { windowed, extent }: Status, size: Size) =>
  windowed ? windowOf(view.camera ?? homeCamera(extent, size), size) : undefined;

/** The scene that comes after `before` in a view, which follows the cells as generations pass. */
export async function lookThrough(
  engine: Connection,
  { view, size, before }: { view: ViewSettings; size: Size; before: Status },
  look: Pick<Look, 'history' | 'previous'>,
): Promise<Seen> {
  const [window, bounds] = [windowFor(view, before, size), tracks(view, before)];
  const scene = await engine.call('look', { ...look, window, bounds });
  const { status } = scene;
  const hasRun =
    status.generation !== before.generation &&
    `${status.setting.shape}` === `${before.setting.shape}`;
  const moved = hasRun ? following(view, before, scene, size) : undefined;
  const wanted = moved && windowFor({ ...view, ...moved }, status, size);
  if (!wanted || JSON.stringify(wanted) === JSON.stringify(window)) return { scene, moved };
  return { scene: await engine.call('look', { ...look, window: wanted, bounds }), moved };
}
