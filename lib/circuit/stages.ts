import { coordOf, volume } from '../grid';
import { ignoresOrder, type Law, type Offset, planesOf } from '../rule/law';
import { ChannelAdder, stepCells } from './cells';
import { type Channel, type Counting, countingOf, reachOf, widthOf } from './channels';
import { type Pass, PassBuilder, type Stage } from './pass';
import { tallyStages } from './tally';
import { afterCount, isLive } from './transition';

/** Past this many bits added for one cell on one axis, straight-line code takes too long to compile. */
const MAX_UNROLLED_BITS = 1200;
/** Past this radius a box is cheaper as a running sum. */
const MAX_SUMMED_RADIUS = 2;

/** With `fusesFirst`, the first stage counts two axes, where that leaves one for the rule. */
export function stagesOf(law: Law, { fusesFirst = false } = {}): Stage[] {
  const { dimensions } = law;
  const { neighbourhood, transition } = law;
  if (transition.kind !== 'count') {
    const passes = (tile: readonly number[]) => [wholePass(law, tile)];
    const isLight = dimensions === 2 && planesOf(law) <= 3 && Math.max(...reachOf(law)) <= 1;
    const takesTiles = isLight && ignoresOrder(transition);
    return [{ axes: [...Array(dimensions).keys()], planes: 0, takesTiles, passes }];
  }
  if (neighbourhood.kind === 'moore' && neighbourhood.radius > MAX_SUMMED_RADIUS) {
    return tallyStages(law, countingOf(law, true), neighbourhood.radius);
  }
  const counting = countingOf(law);
  const work = counting.levels
    .slice(0, -1)
    .map((channels, axis) =>
      channels
        .flatMap(({ terms }) => terms)
        .reduce((bits, { channel }) => bits + widthOf(counting.levels[axis + 1][channel]), 0),
    );
  if (Math.max(...work) > MAX_UNROLLED_BITS) return tallyStages(law, counting);

  // With few enough bits in play, several axes can be counted in registers.
  const isNarrow = planesOf(law) <= 2 && Math.max(...reachOf(law)) <= 1;
  const axes = [...Array(dimensions).keys()];
  if ((isNarrow && dimensions === 2) || dimensions === 1) return [ruleStage(law, counting, axes)];
  const first = axes.splice(fusesFirst && isNarrow ? -2 : -1);
  const counts = [
    first,
    ...axes
      .slice(1)
      .reverse()
      .map((axis) => [axis]),
  ];
  return [...counts.map((own) => countStage(law, counting, own)), ruleStage(law, counting, [0])];
}

export const cellsOf = (tile: readonly number[]): Offset[] => {
  // The last axis runs fastest here, so that a wide tile is finished from left to right.
  const reversed = tile.toReversed();
  return Array.from({ length: volume(tile) }, (_, index) => coordOf(index, reversed).reverse());
};

/** Where each channel's planes start, and after the last, how many planes there are. */
const planeStarts = (channels: readonly Channel[]): number[] =>
  channels.reduce((starts, channel, i) => [...starts, starts[i] + widthOf(channel)], [0]);

function counterFor(
  pass: PassBuilder,
  law: Law,
  counting: Counting,
  cells: Offset[],
  given: number,
): ChannelAdder {
  const channels = counting.levels[given];
  const starts = planeStarts(channels);
  return new ChannelAdder(pass.gates, counting, cells, given, (channel, at) =>
    given === law.dimensions
      ? [isLive(pass.gates, pass.read({ buffer: 'input', at, plane: 0 }, planesOf(law)))]
      : pass.read({ buffer: 'input', at, plane: starts[channel] }, widthOf(channels[channel])),
  );
}

function countStage(law: Law, counting: Counting, axes: number[]): Stage {
  const [axis] = axes;
  const starts = planeStarts(counting.levels[axis]);
  const passes = (tile: readonly number[]) => {
    const [pass, cells] = [new PassBuilder(), cellsOf(tile)];
    const counter = counterFor(pass, law, counting, cells, axis + axes.length);
    for (const at of cells) {
      counting.levels[axis].forEach((_, channel) =>
        pass.write(
          { buffer: 'output', at, plane: starts[channel] },
          counter.sum(axis, channel, at).bits,
        ),
      );
    }
    return [pass.finish()];
  };
  return { axes, planes: starts[starts.length - 1], takesTiles: true, passes };
}

function ruleStage(law: Law, counting: Counting, axes: number[]): Stage {
  const passes = (tile: readonly number[]) => {
    if (axes.length === law.dimensions) return [wholePass(law, tile)];
    const [pass, cells] = [new PassBuilder(), cellsOf(tile)];
    const counter = counterFor(pass, law, counting, cells, axes.length);
    for (const at of cells) {
      const state = pass.read({ buffer: 'cells', at, plane: 0 }, planesOf(law));
      const next = afterCount(pass.gates, law, counting, counter.addends(0, 0, at), state);
      pass.write({ buffer: 'next', at, plane: 0 }, next);
    }
    return [pass.finish()];
  };
  return { axes, planes: 0, takesTiles: true, passes };
}

/** A whole generation of a tile in one pass, with every partial count in registers. */
function wholePass(law: Law, tile: readonly number[]): Pass {
  const [pass, cells] = [new PassBuilder(), cellsOf(tile)];
  const read = (at: Offset) => pass.read({ buffer: 'input', at, plane: 0 }, planesOf(law));
  stepCells(pass.gates, law, read, cells).forEach((next, i) =>
    pass.write({ buffer: 'next', at: cells[i], plane: 0 }, next),
  );
  return pass.finish();
}
