// Golly's guns, puffers, rakes and methuselahs get the periods and lifespans that their comments state.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { identify, parsePattern } from '../../lib';

const paths = execFileSync('dpkg', ['-L', 'golly'], { encoding: 'utf8' }).split('\n');
const opened = (name) =>
  parsePattern(readFileSync(paths.find((path) => path.endsWith(`/${name}`))));

test.each([
  ['2c5-spaceship-gun-p416.rle', 'gun', 416],
  ['gun-p165mwss.rle', 'gun', 165],
  ['p59-gun-with-Snark-reflectors.rle', 'gun', 59],
  ['period-52-glider-gun.rle', 'gun', 52],
  ['vacuum-cleaner.rle', 'gun', 46],
  ['puffer-train.rle', 'puffer', 140],
  ['c4-diagonal-puffer.rle', 'puffer', 4284],
  ['c4-sideways-rake.rle', 'puffer', 6108],
  ['2c5-engineless-rake-p185.rle', 'puffer', 185],
  ['2c5-spaceship-rake-p240.rle', 'puffer', 240],
  ['c2-Cordership-rake.rle', 'puffer', 240],
  ['c3-forward-rake-p159.rle', 'puffer', 159],
  ['c5-adjustable-rake.rle', 'puffer', 165],
  ['forward-LWSS-rake-p90.rle', 'puffer', 90],
  ['p270-frothing-puffer-rake.rle', 'puffer', 270],
  ['spider-rake.rle', 'puffer', 360],
])('%s is a %s with a stream of period %i', (name, kind, stated) => {
  const identity = identify(opened(name));
  expect([identity.kind, identity.interval ?? identity.period]).toEqual([kind, stated]);
});

test('a gun whose ships are eaten is an oscillator', () => {
  const identity = identify(opened('2c5-spaceship-gun-p690.rle'));
  expect(identity).toMatchObject({ kind: 'oscillator', period: 690, start: 74 });
});

test.each([
  ['blom.rle', 23_314],
  ['iwona.rle', 28_786],
  ['justyna.rle', 26_458],
  ['lidka-predecessor.rle', 29_055],
  ['natural-LWSS.rle', 23_334],
  ['rabbits-relation-17423.rle', 17_423],
  ['rabbits-relation-17465.rle', 17_465],
  ['rabbits.lif', 17_331],
  ['temp-pulsars-big-s.rle', 21_035],
])('%s settles at generation %i', (name, start) => {
  expect(identify(opened(name))).toMatchObject({
    kind: 'settles',
    start,
  });
});

// A fuse burns the one's trail, and the other is wrecked after millions of generations.
test.each(['pi-fuse-puffer.rle', 'line-puffer-unstable.rle'])('%s is unknown', (name) => {
  expect(identify(opened(name))).toMatchObject({ kind: 'unknown', seen: { growth: 'linear' } });
});
