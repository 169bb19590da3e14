import { linesOf } from '../../lib/render/terminal';

const palette = [
  [0, 0, 0],
  [255, 0, 0],
  [95, 135, 255],
];
const picture = { width: 3, height: 2, pixels: Uint8Array.of(1, 1, 2, 2, 2, 2), palette };

it('puts the upper pixel in front of the lower, naming a colour only when it changes', () => {
  expect(linesOf(picture, 24)).toEqual(['\x1b[48;2;95;135;255m\x1b[38;2;255;0;0m▀▀ \x1b[0m']);
});

it("picks from xterm's 256 colours on a terminal that has no more", () => {
  expect(linesOf(picture, 8)).toEqual(['\x1b[48;5;69m\x1b[38;5;196m▀▀ \x1b[0m']);
});
