import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { catalogue, createBoard, exportCells, parseNpy } from '../../lib';
import { writeRun } from '../../lib/cli/run-array';
import { life, scratch } from './harness';

const path = scratch();
const expectFrames = (bytes, boards) => {
  const { shape, cells } = parseNpy(bytes);
  expect(shape).toEqual([...boards[0].shape, boards.length]);
  expect(Buffer.concat(boards.map((board) => board.cells())).equals(cells)).toBe(true);
};

it.each(['7x5', '1500x801', '90x100x50'])('streams a run of %s, time first', async (sides) => {
  const board = createBoard({
    shape: sides.split('x').map(Number),
    random: { seed: 1, density: 0.2 },
  });
  const frames = [...board.trajectory(7, { every: 2 })];
  const printed = await life`run --shape ${sides} --density 0.2 -g 7 --every 2 -o ${path('a.npy')}`;
  expect(printed).toContain('generation 7');
  expectFrames(readFileSync(path('a.npy')), frames);
  expect(readFileSync(path('a.npy')).equals(exportCells(frames, 'npy'))).toBe(true);
});

it('frames a run in unbounded space by all that it reaches', async () => {
  await life`run glider -g 40 --every 4 -o ${path('a.npy.gz')}`;
  const bytes = gunzipSync(readFileSync(path('a.npy.gz')));
  expect(bytes.equals(exportCells(catalogue('glider').trajectory(40, { every: 4 }), 'npy'))).toBe(
    true,
  );
  const { shape, cells } = parseNpy(bytes);
  expect([shape, cells.reduce((a, b) => a + b)]).toEqual([[13, 13, 11], 55]);
});

it.each(['a.npy', 'a.npy.gz'])('leaves %s whole when the run is stopped', async (name) => {
  const start = createBoard({ size: 9, random: { seed: 1 } });
  const stepTo = async (space, goal) => space.step(Math.min(Number(goal), 5) - space.generation);
  await writeRun(path(name), { start, goal: 2000n, every: 2n, stepTo });
  const bytes = readFileSync(path(name));
  expectFrames(name.endsWith('gz') ? gunzipSync(bytes) : bytes, [
    ...start.trajectory(5, { every: 2 }),
  ]);
});

it('refuses a run that no array can hold', async () => {
  await expect(life`run glider --every 2 -o ${path('a.rle')}`).rejects.toThrow('-o with a .npy');
  const board = createBoard({ size: 4096 });
  expect(() => exportCells(board.trajectory(), 'npy')).toThrow('give the trajectory an end');
  expect(() => exportCells(board.trajectory(1), 'csv')).toThrow('Only npy holds a trajectory');
  expect(() => exportCells([], 'npy')).toThrow('no frames');
});
