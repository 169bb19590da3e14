// Damage spreading: how many cells come to differ between two soups that start one cell apart?
import { createBoard, type Options } from '../lib';
import { writeChart } from './chart';

const [file = 'damage.svg', side = '128'] = process.argv.slice(2);
const size = Number(side);
const [GENERATIONS, SOUPS] = [4 * size, 16];

/** The mean damage in each generation, as [generation, cells]. */
function damage(options: Options, density: number): number[][] {
  const means = new Float64Array(GENERATIONS + 1);
  for (let seed = 0; seed < SOUPS; seed++) {
    const board = createBoard({ ...options, random: { seed, density } });
    const twins = board.set(0, 1 - board.get(0)).trajectory();
    for (const now of board.trajectory(GENERATIONS))
      means[now.generation] += now.xor(twins.next().value!).population / SOUPS;
  }
  return [...means.entries()].slice(1);
}

const lines = {
  '2D, B3/S23': damage({ size: 4 * size }, 0.35),
  '3D, B4/S4,5': damage({ size: size / 2, dimensions: 3, rule: 'B4/S4,5' }, 0.2),
};
for (const [name, points] of Object.entries(lines))
  console.log(
    `${name}: ${Math.round(points.at(-1)![1])} cells differ after ${GENERATIONS} generations`,
  );

writeChart(file, {
  title: 'Damage from one flipped cell',
  axes: ['Generation', 'Cells that differ'],
  scale: 'log',
  lines,
});
