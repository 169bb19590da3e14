import { HashStore } from '../../../lib/engine/sparse/hash-store';
import { lawOf } from '../../../lib/rule/bind';
import { parseRule } from '../../../lib/rule/parse';

it('never takes a leaf for a node whose children its cells happen to spell', () => {
  const store = new HashStore(lawOf(parseRule('B3/S23'), 2));
  const ids = new Set();
  for (let i = 1; i <= 50_000; i++) {
    const words = Int32Array.of(i, 0, 0, 0, 0, 0, 0, 0);
    ids.add(store.leafFrom(words, 0)).add(store.nodeFrom(words, 0));
  }
  expect(ids.size).toBe(100_000);
  expect(ids.has(store.nodeFrom(Int32Array.of(7, 0, 0, 0), 0))).toBe(true);
});
