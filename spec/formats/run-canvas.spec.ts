import fc from 'fast-check';
import { Canvas } from '../../lib/cells/canvas';
import { sameTree } from '../../lib/cells/tree';
import { parseBoard, parsePattern } from '../../lib';
import { LongRunCanvas } from '../../lib/formats/run-canvas';

test('long runs cost by their number, not their length', () => {
  // Drawn leaf by leaf, either would take gigabytes.
  const flat = parsePattern(`${'67108864o16$'.repeat(15)}!`);
  expect([flat.population, flat.bounds.max]).toEqual([15 * 2 ** 26, [2 ** 26 - 1, 224]]);
  const deep = parsePattern('#RLEN 1\ndimensions = 6\n67108864o[5]3b67108863o!');
  expect([deep.population, deep.get([2 ** 26 + 1, 0, 0, 0, 0, 1])]).toEqual([2 ** 27 - 1, 1]);
});

test.each([1, 2, 3, 4, 6])('in %iD they give the tree that drawing each cell gives', (n) => {
  const strokes = fc.array(
    fc.record({
      gap: fc.nat(70),
      length: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 2e4 >> (n - 1) })),
      state: fc.integer({ min: 1, max: 4 }),
      row: fc.array(fc.constantFrom(-5, 0, 0, 1, 17), { minLength: n - 1, maxLength: n - 1 }),
    }),
    { minLength: 4 },
  );
  fc.assert(
    fc.property(strokes, fc.constantFrom(-3001, 0, 2 ** 52), (list, first) => {
      const [sheet, canvas] = [new LongRunCanvas(n, 5), new Canvas(n, 5)];
      // The first few long runs are drawn at once, so this passes for having had them.
      sheet.cells = 2 ** 25;
      const ends = {};
      for (const { gap, length, state, row } of list) {
        const x = (ends[row] ?? first) + gap;
        ends[row] = x + length;
        for (const target of [sheet, canvas]) {
          target.moveTo([0, ...row]);
          target.run(x, length, state);
        }
      }
      return sameTree(sheet.toTree(), canvas.toTree());
    }),
    { seed: 4, numRuns: 40 },
  );
});

test('long runs on a board above 6D fill just their cells', () => {
  const header = '#RLEN 1\ndimensions = 7\nrule = B2/S/C4\nshape = 201, 2, 1, 1, 1, 1, 1\n';
  expect(parseBoard(`${header}3.190B$.199C!`).cells().join('')).toBe(
    `000${'2'.repeat(190)}${'0'.repeat(9)}${'3'.repeat(199)}0`,
  );
});
