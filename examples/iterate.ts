// Iterate a game: a glider crosses a torus, and the loop ends when it is back where it began.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Frame, gameFactory } from '../lib';

const size = 10;
// prettier-ignore
const glider = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
const game = gameFactory({ size, dimensions: 2, alive: glider });

const draw = (frame: Frame): string =>
  frame.map((cell, i) => (cell ? '██' : ' ·') + (i % size === size - 1 ? '\n' : '')).join('');

async function main(): Promise<void> {
  const start = draw(game.next().value);
  let generation = 0;
  console.log(`Generation ${generation}\n${start}`);
  for (const frame of game) {
    if (process.stdout.isTTY) {
      await sleep(80);
      process.stdout.moveCursor(0, -(size + 2));
    }
    console.log(`Generation ${++generation}\n${draw(frame)}`);
    if (draw(frame) === start) break;
  }
  console.log(`The glider is home after ${generation} generations.`);
}

void main();
