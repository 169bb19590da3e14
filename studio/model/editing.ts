// The changes to the cells of one generation, and to the box that is selected among them.
import { LifeError, type RandomOptions, type Space } from '../../lib';
import { around, between, boxOf, holds, middleOf, mixedRegion, nudgedInto } from './geometry';
import { overlap, type Position, type Region, sizeInWords } from './geometry';
import { changedPart, clearedInside, landed, type Part, partIn, soupPart } from './parts';
import type { Change, Mode } from './scene';
import { edit, select, type Timeline } from './timeline';
import { extentOf, limitsOf } from './world';

export type Edit =
  | { kind: 'paint'; cells: readonly Position[]; state: number; continues: boolean }
  /** Along the `tight` axes, the box shrinks to its live cells. */
  | { kind: 'select'; region?: Region; tight?: readonly number[] }
  | { kind: 'clearInside' | 'clearOutside' }
  | { kind: 'fillInside'; random: RandomOptions }
  | { kind: 'changeInside'; change: Change }
  /** A part that comes `from` a box of this world leaves that box empty. */
  | { kind: 'land'; part: Part; middle: Position; mode: Mode; from?: Region };

export function edited(timeline: Timeline, command: Edit): Timeline {
  const { world } = timeline;
  switch (command.kind) {
    case 'paint': {
      const limits = limitsOf(world);
      const cells = command.cells.filter(
        (cell) => cell.length === world.dimensions && holds(limits, cell),
      );
      return edit(timeline, world.with(cells, command.state), command.continues);
    }
    case 'select': {
      const { tight } = command;
      const region = command.region && overlap(command.region, limitsOf(world));
      return select(timeline, region && tight ? shrunk(world, region, tight) : region);
    }
    case 'clearInside':
      return edit(timeline, clearedInside(world, selectionOf(timeline)));
    case 'clearOutside':
      return edit(timeline, world.crop(boxOf(selectionOf(timeline))));
    case 'fillInside': {
      const { origin, shape } = selectionOf(timeline);
      return edit(timeline, landed(world, soupPart(world, shape, command.random), origin, 'copy'));
    }
    case 'changeInside': {
      const from = selectionOf(timeline);
      const part = changedPart(partIn(world, from), command.change, world);
      return edited(timeline, { kind: 'land', part, middle: middleOf(from), mode: 'or', from });
    }
    case 'land': {
      const { part, middle, mode, from } = command;
      checkRoom(world, part);
      const box = nudgedInto(limitsOf(world), around(middle, part.shape));
      const after = landed(from ? clearedInside(world, from) : world, part, box.origin, mode);
      return { ...edit(timeline, after), selection: from && box };
    }
  }
}

export function selectionOf({ selection }: Timeline): Region {
  if (selection) return selection;
  throw new LifeError('Select a box first');
}

export function checkRoom(world: Space, { shape }: Part): void {
  const grid = limitsOf(world).shape;
  if (shape.every((side, axis) => side <= grid[axis])) return;
  throw new LifeError(
    `A box of ${sizeInWords(shape)} does not fit this world; give it a larger Shape under World`,
  );
}

function shrunk(world: Space, region: Region, axes: readonly number[]): Region {
  const { bounds } = world.crop(boxOf(region));
  const tight = bounds ? between(bounds.min, bounds.max) : overlap(region, extentOf(world));
  return mixedRegion(region, axes, tight ?? region);
}
