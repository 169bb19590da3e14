// Asynchronous Life freezes if nearly all cells update together, and else grows a labyrinth.
import { createBoard } from '../lib';
import { writeChart } from './chart';

const [file = 'asynchronous.svg', side = '256'] = process.argv.slice(2);
const size = Number(side);
const generations = 40 * size;

function steadyDensity(update: number): number {
  const board = createBoard({ size, random: { seed: 1 }, noise: { seed: 1, update } });
  const populations = board.step(generations).populations(generations / 4);
  return populations.reduce((sum, each) => sum + each) / populations.length / size ** 2;
}

const updates = Array.from({ length: 21 }, (_, i) => (80 + i) / 100);
const points = updates.map((update) => [update, steadyDensity(update)]);
for (const [update, density] of points)
  console.log(`update ${update.toFixed(2)}  density ${density.toFixed(3)}`);

writeChart(file, {
  title: 'The phase transition of asynchronous Life',
  axes: ['Chance that a cell updates', 'Density'],
  scale: 'value',
  lines: { [`${size}×${size}, after ${generations} generations`]: points },
});
