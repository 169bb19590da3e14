import type { Size, Viewpoint } from '../model/camera';
import type { Point, Position, Region } from '../model/geometry';
import { ROW_BYTES, type Scene } from '../model/scene';
import type { ViewSettings } from '../model/view';
import { levelsOf, type Palette } from './palette';
import cells from './cells.glsl?raw';

/** All that it takes to paint the stage. */
export interface Shot extends Scene {
  readonly view: ViewSettings;
  readonly camera: Viewpoint;
  readonly size: Size;
  /** Pixels of the canvas to one of the page. */
  readonly ratio: number;
  readonly palette: Palette;
  /** Of each state. */
  readonly colours: readonly string[];
  readonly showsPlane: boolean;
}

export interface Label {
  readonly text: string;
  readonly at: Point;
  readonly align: CanvasTextAlign;
}

/** Paints pictures on a canvas. */
export interface Renderer {
  paint(shot: Shot): void;
  surfaceOf(shot: Shot): Surface;
  dispose(): void;
}

/** Where a picture's cells lie on the screen. Strokes run over its squares. */
export interface Surface {
  squareAt(pixel: Point): Point | undefined;
  cellOn(square: Point): Position | undefined;
  /** The cell on a square, or else one that is near it. */
  cellNear(square: Point): Position;
  pointedAt(pixel: Point): Position | undefined;
  /** How many rows above the latest a pixel is, in a space-time diagram. */
  ageAt?(pixel: Point): number;
  /** The corners of a cell, in pixels; none if it is not shown. */
  outline(cell: Position, age?: number): Point[];
  /** The polygons that show a box: its rectangle in each slice, or its six sides. */
  faces(region: Region): Point[][];
  labels(): Label[];
}

export const MAX_STATES = 256;

/** For each state, its red, green and blue, and 255 if it shades across the view. */
export function inksOf({ colours, palette }: Shot): Uint8Array {
  const inks = new Uint8Array(4 * MAX_STATES);
  colours.forEach((colour, state) => {
    inks.set([...levelsOf(colour), colour === palette.liveNear ? 255 : 0], 4 * state);
  });
  return inks;
}

export const withCells = (shader: string): string =>
  `#define ROW_BYTES ${ROW_BYTES}\n${cells}\n${shader}`;

/** Setting a canvas's size reallocates it, even when the size is the same. */
export function resize(canvas: HTMLCanvasElement, { size, ratio }: Shot): void {
  const [width, height] = size.map((pixels) => Math.max(1, Math.round(pixels * ratio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
