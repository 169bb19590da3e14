import type { Viewpoint, Size } from '../model/camera';
import type { Position, Point } from '../model/geometry';
import { ROW_BYTES, type Scene } from '../model/scene';
import type { ViewSettings } from '../model/view';
import cells from './cells.glsl?raw';
import type { Palette } from './palette';

/** All that it takes to paint the stage. */
export interface Shot extends Scene {
  readonly view: ViewSettings;
  readonly camera: Viewpoint;
  readonly size: Size;
  readonly palette: Palette;
  readonly showsPlane: boolean;
}

export interface Inscription {
  readonly text: string;
  readonly at: Point;
  readonly align: CanvasTextAlign;
}

/** Paints pictures on a canvas. */
export interface Renderer {
  paint(picture: Shot): void;
  surfaceOf(picture: Shot): Surface;
  dispose(): void;
}

/** Where a picture's cells lie on the screen. Strokes run over its squares. */
export interface Surface {
  squareAt(pixel: Point): Point | undefined;
  cellOn(square: Point): Position | undefined;
  pointedAt(pixel: Point): Position | undefined;
  /** The corners of a cell, in pixels; none if it is not shown. */
  outline(cell: Position): Point[];
  labels(): Inscription[];
}

export const withCells = (shader: string): string =>
  `#define ROW_BYTES ${ROW_BYTES}\n${cells}\n${shader}`;

export const pixelRatio = (): number => Math.min(devicePixelRatio, 2);

/** Setting a canvas's size reallocates it, even when the size is the same. */
export function resize(canvas: HTMLCanvasElement, size: Size): void {
  const [width, height] = size.map((pixels) => Math.max(1, Math.round(pixels * pixelRatio())));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
