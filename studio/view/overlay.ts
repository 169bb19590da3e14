import type { Dab } from '../controller/state';
import type { Position } from '../model/geometry';
import type { Explanation } from '../model/scene';
import { type Shot, pixelRatio, resize, type Surface } from './surface';

export interface Marks {
  readonly dabs: readonly Dab[];
  readonly pointed?: Position;
  readonly explanation?: Explanation;
}

/** Labels, fresh strokes and the pointed cell, on a canvas above the cells. */
export function paintOverlay(
  canvas: HTMLCanvasElement,
  { size, palette }: Shot,
  surface: Surface,
  marks: Marks,
): void {
  resize(canvas, size);
  const pen = canvas.getContext('2d')!;
  pen.reset();
  pen.scale(pixelRatio(), pixelRatio());
  Object.assign(pen, {
    font: '11px system-ui, sans-serif',
    textBaseline: 'middle',
    lineJoin: 'round',
  });

  const trace = (cells: readonly Position[]) => {
    pen.beginPath();
    for (const corners of cells.map(surface.outline)) {
      corners.forEach(([x, y], corner) => (corner ? pen.lineTo(x, y) : pen.moveTo(x, y)));
      if (corners.length) pen.lineTo(...corners[0]);
    }
  };
  const outline = (
    cells: readonly Position[],
    strokeStyle: string,
    lineWidth: number,
    globalAlpha = 1,
  ) => {
    trace(cells);
    Object.assign(pen, { strokeStyle, lineWidth, globalAlpha }).stroke();
  };

  for (const { text, at, align } of surface.labels()) {
    Object.assign(pen, {
      textAlign: align,
      fillStyle: palette.ink,
      strokeStyle: palette.outside,
      lineWidth: 3,
    });
    pen.strokeText(text, ...at);
    pen.fillText(text, ...at);
  }
  for (const { cells, state } of marks.dabs) {
    trace(cells);
    Object.assign(pen, { fillStyle: state ? palette.liveNear : palette.dead }).fill();
  }
  if (!marks.pointed) return;
  const neighbours = marks.explanation?.neighbours ?? [];
  const those = (live: boolean) =>
    neighbours.filter((each) => each.live === live).map(({ cell }) => cell);
  outline(those(false), palette.neighbour, 1, 0.45);
  outline(those(true), palette.neighbour, 2);
  outline([marks.pointed], palette.cursor, 2);
}
