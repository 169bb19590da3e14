import { createPattern, parsePattern } from '../../lib';
import { fromLink, linkTo } from '../../studio/model/link';
import { snapshotOf, timelineOf } from '../../studio/model/snapshot';
import samples from './samples/hexagonal-0.1.0.json';

// Each sample is a lone cell that falls, where the rule's mirror image would have it rise.
describe.each(samples)('a scene under a hexagonal MAP rule: $kind', ({ link, snapshot, next }) => {
  const { world } = snapshot;
  const stored = timelineOf({
    ...snapshot,
    world: world.cells ? { ...world, cells: Uint8Array.from(world.cells) } : world,
  });
  const linked = (fragment) => fromLink(new URLSearchParams(fragment));

  test.each([
    ['stored by 0.1.0', () => stored],
    ['linked by 0.1.0', () => linked(link)],
    ['stored again', () => timelineOf(snapshotOf(stored))],
    ['linked again', () => linked(linkTo(snapshotOf(stored)))],
  ])('keeps its meaning when %s', (_, open) => {
    expect(createPattern(open().world.step()).alive()).toEqual(parsePattern(next).alive());
  });
});
