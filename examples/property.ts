// Property-test a rule with fast-check: does swapping live and dead cells commute with a step?
import fc from 'fast-check';
import { type Frame, gameFactory } from '../lib';

const size = 5;
const frames = fc.array(fc.nat(1), { minLength: size ** 2, maxLength: size ** 2 });
const invert = (frame: Frame): Frame => frame.map((cell) => 1 - cell);

function step(rule: string, cells: Frame): Frame {
  const [, next] = gameFactory({ size, rule, cells });
  return next;
}

for (const rule of ['B3678/S34678', 'B3/S23']) {
  const isSymmetric = (frame: Frame) =>
    String(step(rule, invert(frame))) === String(invert(step(rule, frame)));
  const { counterexample, numRuns } = fc.check(fc.property(frames, isSymmetric), { seed: 1 });
  console.log(
    counterexample
      ? `${rule} is not symmetric: try ${counterexample[0].join('')}`
      : `${rule} is symmetric on ${numRuns} random frames`,
  );
}
