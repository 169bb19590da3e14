import type { PendingStroke } from '../controller/state';
import { cellRegion, type Point, type Position, range, type Region } from '../model/geometry';
import type { Explanation, Ghost } from '../model/scene';
import { resize, type Shot, type Surface } from './surface';

export interface Marks {
  readonly pendingStrokes: readonly PendingStroke[];
  readonly pointed?: Position;
  readonly age: number;
  readonly explanation?: Explanation;
  readonly selection?: Region;
  /** Where the ghost would land. */
  readonly landing?: Region;
}

type Pen = CanvasRenderingContext2D;
type Polygon = readonly Point[];

/** Past this, a part's voxels are drawn as flat squares. */
const MAX_CUBES = 2000;

/** Labels, fresh strokes, boxes and the pointed cell, on a canvas above the cells. */
export function paintOverlay(
  canvas: HTMLCanvasElement,
  shot: Shot,
  surface: Surface,
  { pendingStrokes, pointed, age, explanation, selection, landing }: Marks,
): void {
  const { ratio, palette, colours, ghost } = shot;
  resize(canvas, shot);
  const pen = canvas.getContext('2d')!;
  pen.reset();
  pen.scale(ratio, ratio);
  paintLabels(pen, shot, surface);
  const outlines = (cells: readonly Position[], age = 0) =>
    cells.map((cell) => surface.outline(cell, age));

  for (const { cells, state } of pendingStrokes) fill(pen, outlines(cells), colours[state]);
  // What is being moved fades where it was.
  if (ghost?.from)
    fill(pen, surface.faces(ghost.from), palette.dead, shot.view.voxels ? 0.4 : 0.75);
  else if (selection) paintBox(pen, surface.faces(selection), palette.selection);
  if (ghost && landing) return paintGhost(pen, shot, surface, ghost, landing);
  if (!pointed) return;
  if (explanation && !selection) {
    const neighbours = (live: boolean) =>
      explanation.neighbours
        .filter((each) => each.live === live)
        .map(({ cell }) => surface.outline(cell, explanation.age));
    stroke(pen, neighbours(false), palette.neighbour, 1, 0.45);
    stroke(pen, neighbours(true), palette.neighbour, 2);
  }
  stroke(pen, outlines([pointed], age), palette.cursor, 2);
  // A stroke would fall on the latest row.
  if (age > 0) stroke(pen, outlines([pointed]), palette.cursor, 1, 0.6);
}

export function paintLabels(pen: Pen, { palette }: Shot, surface: Surface): void {
  Object.assign(pen, {
    font: '11px system-ui, sans-serif',
    textBaseline: 'middle',
    lineJoin: 'round',
    fillStyle: palette.ink,
    strokeStyle: palette.outside,
    lineWidth: 5,
  });
  for (const { text, at, align } of surface.labels()) {
    pen.textAlign = align;
    pen.strokeText(text, ...at);
    pen.fillText(text, ...at);
  }
}

function paintGhost(pen: Pen, shot: Shot, surface: Surface, ghost: Ghost, box: Region): void {
  const [{ palette, status, view }, { coords, states }] = [shot, ghost];
  const polygonsOf = (index: number): Polygon[] => {
    const cell = box.origin.map((at, axis) => at + coords[index * box.shape.length + axis]);
    const isCube = view.voxels && states.length <= MAX_CUBES;
    return isCube ? surface.faces(cellRegion(cell)) : [surface.outline(cell)];
  };
  // In the colours of its states, a part would be lost among the cells under it.
  if (status.states > 2 && !view.voxels) fill(pen, surface.faces(box), palette.dead, 0.7);
  paintBox(pen, surface.faces(box), palette.part);
  const colours = status.states > 2 ? shot.colours : [palette.dead, palette.part];
  for (const state of new Set(states)) {
    const polygons = range(states.length)
      .filter((index) => states[index] === state)
      .flatMap(polygonsOf);
    fill(pen, polygons, colours[state], 0.8);
    stroke(pen, polygons, view.voxels ? palette.dead : colours[state], 0.5, 0.6);
  }
}

function paintBox(pen: Pen, faces: Polygon[], colour: string): void {
  fill(pen, faces, colour, 0.16);
  stroke(pen, faces, colour, 1.5);
}

function trace(pen: Pen, polygons: readonly Polygon[]): void {
  pen.beginPath();
  for (const corners of polygons) {
    if (corners.length === 0) continue;
    const [[ax, ay], [bx, by], [cx, cy]] = corners;
    // Faces that overlap and run opposite ways round would cancel.
    const isClockwise = (bx - ax) * (cy - ay) > (cx - ax) * (by - ay);
    const ordered = isClockwise ? corners : corners.toReversed();
    pen.moveTo(...ordered[ordered.length - 1]);
    for (const corner of ordered) pen.lineTo(...corner);
  }
}

function fill(pen: Pen, polygons: readonly Polygon[], fillStyle: string, globalAlpha = 1): void {
  trace(pen, polygons);
  Object.assign(pen, { fillStyle, globalAlpha }).fill();
}

function stroke(pen: Pen, polygons: Polygon[], colour: string, lineWidth: number, alpha = 1): void {
  trace(pen, polygons);
  Object.assign(pen, { strokeStyle: colour, lineWidth, globalAlpha: alpha }).stroke();
}
