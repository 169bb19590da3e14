import fc from 'fast-check';
import { createBoard, createPattern } from '../../lib';
import { indexOf, volume } from '../../lib/grid';
import { viewOf } from '../../lib/render/framing';
import { colouringOf, strengthOf, toneOf, toneOfState } from '../../lib/palette';
import { inksOf } from '../../lib/render/inks';

const scenes = fc.record({
  width: fc.integer({ min: 1, max: 150 }),
  others: fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 3 }),
  block: fc.constantFrom(1, 2, 4, 32, 64),
  seed: fc.nat(),
  density: fc.constantFrom(0.01, 0.2, 0.9),
  asPattern: fc.boolean(),
});

it('inks the blocks that hold a live cell, in one of their states, and stronger for more', () => {
  fc.assert(
    fc.property(scenes, ({ width, others, block, seed, density, asPattern }) => {
      const options = { shape: [width, ...others], rule: 'R1,C4,S,B1' };
      const soup = createBoard({ ...options, random: { seed, density } }).cells();
      const cells = soup.map((alive, i) => alive * (1 + (i % 3)));
      const board = createBoard({ ...options, cells });
      const source = asPattern ? createPattern(board) : board;
      const box = source.extent;
      const lens = viewOf(box, block);

      const tones = Array.from({ length: volume(lens.shape) }, () => []);
      cells.forEach((state, cell) => {
        const inLens = board
          .toCoord(cell)
          .map((at, axis) => at + box.min[axis] - lens.origin[axis]);
        const coord = inLens.map((at) => Math.floor(at / block));
        if (state) tones[indexOf(coord, lens.shape)].push(toneOfState(state, 4));
      });

      const inks = inksOf(source, lens, colouringOf(source.rule).inks, true);
      const right = (held, i) => (held.length ? held.includes(toneOf(inks[i])) : inks[i] === 0);
      expect(tones.findIndex((held, i) => !right(held, i))).toBe(-1);
      const strengths = [...tones.keys()]
        .filter((i) => inks[i])
        .sort((a, b) => tones[a].length - tones[b].length)
        .map((i) => strengthOf(inks[i]));
      expect(strengths).toEqual(strengths.toSorted((a, b) => a - b));
    }),
  );
});
