import fc from 'fast-check';
import { createBoard } from '../../lib';
import {
  advance,
  back,
  begin,
  edit,
  MAX_BYTES,
  recent,
  redo,
  replace,
  reset,
  setOut,
  undo,
} from '../../studio/model/timeline';

const soup = createBoard({ size: 8, random: { seed: 3 } });
const from = (world) =>
  Object.freeze(begin({ world, start: world, about: { name: '', comments: [] } }));
const run = (timeline, generations) =>
  advance(setOut(timeline), [timeline.world.step(generations)]);
const draw = (timeline, cell, continues) => edit(timeline, timeline.world.with([cell]), continues);

it('steps back through exactly the generations that there were, across leaps and edits', () => {
  const moves = fc.array(
    fc.tuple(fc.constantFrom('run', 'draw', 'back'), fc.integer({ min: 1, max: 6 })),
    { maxLength: 10 },
  );
  fc.assert(
    fc.property(moves, (moves) => {
      let timeline = from(soup);
      const lived = [soup];
      for (const [move, n] of moves) {
        timeline =
          move === 'run'
            ? run(timeline, n)
            : move === 'draw'
              ? draw(timeline, n * 9)
              : back(timeline);
        if (move === 'run') for (let i = 0; i < n; i++) lived.push(lived.at(-1).step());
        else if (move === 'draw') lived.push(lived.pop().with([n * 9]));
        else if (lived.length > 1) lived.pop();
      }
      expect([...recent(timeline, 5), timeline.world]).toEqual(lived.slice(-6));
      expect(timeline.chart.last()).toEqual([BigInt(lived.length - 1), lived.at(-1).population]);
    }),
    { seed: 1, numRuns: 50 },
  );
});

it('undoes a run, then a whole stroke, and redoes both', () => {
  const drawn = draw(draw(from(soup), 0), 1, true);
  const ran = run(run(drawn, 1), 2);
  expect(undo(ran).world).toBe(drawn.world);
  expect(undo(undo(ran)).world).toBe(soup);
  expect(redo(redo(undo(undo(ran)))).world).toBe(ran.world);
  expect(draw(undo(ran), 5).undone.size).toBe(0);
});

it('can undo a step back that left an edit behind', () => {
  const drawn = draw(run(from(soup), 2), 0);
  expect(undo(back(drawn)).world).toBe(drawn.world);
});

it('resets to the start and what was drawn on it, in a way that can be undone', () => {
  const start = draw(from(soup), 0);
  const later = draw(run(start, 3), 9);
  expect(reset(later).world).toBe(start.world);
  expect(undo(reset(later)).world).toBe(later.world);
});

it('bounds the past and the undo history in bytes', () => {
  const large = createBoard({ size: 8192 });
  let timeline = from(large);
  for (let i = 0; i < 40; i++) timeline = replace(timeline, large.set(i));
  timeline = advance(timeline, Array(40).fill(large));
  expect([timeline.done.size, timeline.past.size]).toEqual([
    MAX_BYTES / 2 ** 23,
    MAX_BYTES / 2 ** 23,
  ]);
});
