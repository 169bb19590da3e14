import { readFileSync } from 'node:fs';
import { catalogue, createBoard, parseBoard } from '../../lib';
import { life, scratch } from './harness';

const path = scratch();
const saved = (name) => parseBoard(readFileSync(path(name)));

it('runs a soup with noise, and goes on from the file as it would have', async () => {
  await life`run --size 40 --seed 3 --update 0.9 --flip 1% -g 10 -o ${path('a.rlen')}`;
  await life`run ${path('a.rlen')} -g 15 -o ${path('b.rlen')}`;
  const noise = { seed: 3, update: 0.9, flip: 0.01 };
  expect(saved('b.rlen')).toEqual(createBoard({ size: 40, random: { seed: 3 }, noise }).step(25));
});

it("keeps an input's name, and lets flags change or drop a file's noise", async () => {
  await life`run acorn --size 40 --update 0.9 --seed 5 -o ${path('a.rlen')}`;
  await life`convert ${path('a.rlen')} ${path('b.rlen')} --flip 0.5 --size 50`;
  expect(saved('b.rlen').noise).toEqual({ seed: 5, update: 0.9, flip: 0.5 });
  expect(await life`convert ${path('b.rlen')} - --update 1 --flip 0`).toContain(
    `#N ${catalogue('acorn').name}`,
  );
});

it('refuses noise in unbounded space, and a format that would lose it', async () => {
  await expect(life`run acorn --update 0.9`).rejects.toThrow('needs a bounded grid; give one with');
  await expect(life`run --size 9 --flip 0.1 -o ${path('a.rle')}`).rejects.toThrow('hold noise');
});
