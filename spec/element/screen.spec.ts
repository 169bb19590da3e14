import { catalogue, createBoard, createPattern } from '../../lib';
import { screenFor } from '../../lib/element/screen';
import { drawn, inked } from '../render/pictures';

const FRAME = [240, 150];

it.each(['glider', 'lwss', 'glider-4555', 'glider-4d', 'ship-4d-p16'])('follows %s', (name) => {
  const screen = screenFor(catalogue(name), FRAME);
  for (const now of catalogue(name).trajectory(400, { every: 13 })) {
    expect(inked(screen(now))).toBeGreaterThanOrEqual(now.population);
  }
});

it('stays with a gun, however far its gliders go', () => {
  const gun = catalogue('gosper-gun');
  const screen = screenFor(gun, FRAME);
  const pictures = [...gun.trajectory(900, { every: 30 })].map(screen);
  expect(screen(gun.step(3e6))).toEqual(pictures.at(-1));
  expect(inked(screen(gun))).toBeGreaterThanOrEqual(gun.population * 16);
});

it('widens for a pattern that outgrows it in one leap', () => {
  const screen = screenFor(catalogue('acorn'), FRAME);
  const before = inked(screen(catalogue('acorn')));
  screen(catalogue('acorn').step(2000));
  expect(inked(screen(catalogue('acorn')))).toBeLessThan(before / 4);
});

it('shows 1D from the present down', () => {
  const board = createBoard({ shape: [8], rule: 'W240', alive: [0] });
  const rows = drawn(screenFor(board, [4, 1.5])(board.step(2)));
  expect(rows).toBe('..O...../...O..../....O...');
});

it.each([1, 2, 3, 4])('draws an empty %iD pattern, and a vast one', (dimensions) => {
  const empty = createPattern({ alive: [], dimensions, rule: 'B1/S' });
  expect(inked(screenFor(empty, FRAME)(empty))).toBe(0);
  const vast = empty.with([0, 2 ** 40].map((at) => Array(dimensions).fill(at)));
  expect(inked(screenFor(vast, FRAME)(vast))).toBeGreaterThan(0);
});
