import fc from 'fast-check';
import { catalogue, createPattern } from '../../lib';
import { findRecurrence, traceRecurrence } from '../../lib/discover/recurrence';

test('tracing back from any later repeat gives the first one', () => {
  const cells = fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { minLength: 6, maxLength: 14 });
  const starts = new Set();
  fc.assert(
    fc.property(cells, fc.nat(40), fc.integer({ min: 1, max: 6 }), (alive, wait, periods) => {
      const soup = createPattern({ alive });
      const found = findRecurrence(soup, 60, () => true);
      if (Array.isArray(found)) return;
      starts.add(found.start);
      const from = found.start + wait;
      expect(traceRecurrence(soup, from, from + periods * found.period)).toEqual(found);
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(starts.size).toBeGreaterThan(5);
});

test('cells that only seemed to be back are not traced', () => {
  expect(traceRecurrence(catalogue('glider'), 10, 16)).toBeUndefined();
});
