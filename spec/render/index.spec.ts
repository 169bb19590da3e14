import { decode } from 'fast-png';
import { createBoard, createPattern, LifeError } from '../../lib';
import { renderFrames, renderGif, renderPng } from '../../lib/render';
import { brightness, colourAt, drawn, firstFrame, GLIDER, inked } from './pictures';

const glider = createPattern({ alive: GLIDER });
const exact = { cellSize: 1 };

function opened(png) {
  const { width, height, data, palette } = decode(png);
  return { width, height, pixels: data, palette };
}

describe('a PNG', () => {
  it('shows a 2D board upright and whole', () => {
    const board = createBoard({ shape: [5, 4], alive: GLIDER });
    expect(drawn(opened(renderPng(board, exact)))).toBe('.O.../..O../OOO../.....');
  });

  it('shows the last generation of a pattern, with a margin', () => {
    const picture = opened(renderPng(glider, { ...exact, generations: 4001 }));
    expect(drawn(picture)).toBe('...../.O.O./..OO./..O../.....');
  });

  it('shows 1D with time running down', () => {
    const board = createBoard({ shape: [7], rule: 'W30', alive: [3] });
    const picture = opened(renderPng(board, { ...exact, generations: 3 }));
    expect(drawn(picture)).toBe('...O.../..OOO../.OO..O./OO.OOOO');
  });

  it('shows 4D with z across and w down', () => {
    const alive = [
      [1, 0, 2, 0],
      [0, 1, 0, 1],
    ];
    const picture = opened(renderPng(createBoard({ shape: [2, 2, 3, 2], alive }), exact));
    expect(drawn(picture).replace(/ +/g, ' ')).toBe(
      ' / .. .. .O / .. .. .. / / .. .. .. / O. .. .. / ',
    );
  });

  it.each([3, 4, 5, 6, 9, 16])('gives each cell a pixel of its own in %iD slices', (dimensions) => {
    const board = createBoard({ size: 2, dimensions, random: { seed: 1 } });
    expect(inked(firstFrame(board, { ...exact, slices: true }))).toBe(board.population);
  });

  it('gives each state a colour', () => {
    const cells = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    const picture = firstFrame(createBoard({ shape: [10, 1], rule: '/2/10', cells }), exact);
    expect(new Set(cells.map((x) => String(colourAt(picture, x)))).size).toBe(10);
  });

  it('fades history, oldest faintest', () => {
    const dot = createBoard({ shape: [8], rule: 'W240', alive: [0] });
    const picture = opened(renderPng(dot, { ...exact, generations: 5, history: 3 }));
    const lights = [0, 1, 2, 3, 4, 5].map((x) => brightness(colourAt(picture, x, 5)));
    expect(lights[0]).toBe(lights[1]);
    for (const x of [2, 3, 4, 5]) expect(lights[x]).toBeGreaterThan(lights[x - 1]);
  });

  it('takes its history from the generations just before the last', () => {
    const alive = [11, 12, 13];
    const picture = renderPng(createBoard({ size: 5, alive }), {
      ...exact,
      generations: 7,
      history: 1,
    });
    expect(drawn(opened(picture))).toBe('...../..O../.OOO./..O../.....');
  });

  it('crops a board to its live cells', () => {
    const board = createBoard({ size: 100, alive: GLIDER.map(([x, y]) => [x + 70, y + 9]) });
    expect(drawn(firstFrame(board, { ...exact, crop: true }))).toBe(
      drawn(firstFrame(glider, exact)),
    );
  });

  it.each([1, 2, 3, 4, 5, 6])('draws a %iD pattern on a grid as it draws the board', (n) => {
    const shape = [7, 4, 5, 3, 2, 3].slice(0, n);
    const board = createBoard({ shape, rule: 'B1/S', random: { seed: n } });
    expect(firstFrame(createPattern(board), exact).pixels).toEqual(firstFrame(board, exact).pixels);
  });

  it.each([1, 2, 3, 4])('draws an empty %iD pattern', (dimensions) => {
    const empty = createPattern({ alive: [], dimensions, rule: 'B1/S' });
    expect(inked(opened(renderPng(empty)))).toBe(0);
  });

  it('keeps within the size given', () => {
    for (const shape of [[900], [900, 30], [3, 3], [90, 20, 70], [20, 20, 9, 9], [6, 6, 6, 6, 6]]) {
      const board = createBoard({ shape, rule: 'B1/S', random: { seed: 1 } });
      const picture = opened(renderPng(board, { size: [120, 60] }));
      expect([picture.width <= 120, picture.height <= 60]).toEqual([true, true]);
      expect(inked(picture)).toBeGreaterThan(0);
    }
  });

  it('loses no part of a pattern that is 2^40 cells across', () => {
    const far = glider.union(glider.translate([2 ** 40, 2 ** 39]));
    expect(inked(opened(renderPng(far, { size: 200 })))).toBe(2);
  });
});

describe('an animation', () => {
  it('has the start and every generation after it', () => {
    const board = createBoard({ size: 8, alive: GLIDER });
    const frames = [...renderFrames(board, { generations: 7, every: 3 })];
    expect(frames).toEqual([0, 3, 6, 7].map((n) => firstFrame(board.step(n))));
  });

  it('keeps a spaceship in one frame from start to end', () => {
    const frames = [...renderFrames(glider, exact)];
    expect(frames.map(inked)).toEqual(Array(100).fill(5));
    expect(new Set(frames.map(({ width, height }) => `${width}×${height}`)).size).toBe(1);
    expect(new Set(frames.map(drawn)).size).toBe(100);
  });

  it('is one period of an oscillator, unless its length is given', () => {
    const blinker = createBoard({ size: 5, alive: [11, 12, 13] });
    expect([...renderFrames(blinker)]).toHaveLength(2);
    expect([...renderFrames(blinker, { generations: 6 })]).toHaveLength(7);
  });

  it('thins a long run', () => {
    const board = createBoard({ size: 8, alive: GLIDER });
    const framesIn = (generations) => [...renderFrames(board, { generations, size: 16 })].length;
    expect([framesIn(1023), framesIn(1024)]).toEqual([1024, 513]);
  });

  it('draws a 1D diagram row by row', () => {
    const board = createBoard({ shape: [3], rule: 'W240', alive: [0] });
    const frames = [...renderFrames(board, { ...exact, generations: 2 })];
    expect(frames.map(drawn)).toEqual(['O../.../...', 'O../.O./...', 'O../.O./..O']);
  });

  it('is a looping GIF of the size of its frames', () => {
    const gif = Buffer.from(renderGif(createBoard({ shape: [9, 7], alive: GLIDER }), exact));
    expect(gif.toString('latin1', 0, 6)).toBe('GIF89a');
    expect([gif.readUInt16LE(6), gif.readUInt16LE(8)]).toEqual([9, 7]);
    expect(gif.includes('NETSCAPE2.0')).toBe(true);
  });
});

it.each([
  [{ colour: 'red' }, /Unknown key 'colour'/],
  [{ generations: -1 }, /generations must be/],
  [{ size: [100] }, /size must be/],
  [{ size: 100, cellSize: 2 }, /not both/],
  [{ theme: 'toString' }, /'dark' or 'light'/],
  [{ crop: 'yes' }, /true or false/],
  [{ size: 100, width: 100 }, /not both/],
  [{ height: 9000 }, /height must be/],
  [{ palette: 'red' }, /list of colours/],
  [{ palette: ['red', 'bleu'] }, /'bleu' is not a colour/],
  [{ background: [0, 0, 256] }, /not a colour/],
  [{ turntable: 10 }, /turntable is for voxels, but this 2D picture is flat/],
  [{ fps: 60 }, /from 1 to 50/],
  [{ generations: 1e9, every: 1 }, /limit of 10000/],
  [{ cellSize: 512 }, /limit of 8192×8192/],
])('refuses %j', (options, message) => {
  const attempt = () => renderGif(createBoard({ size: 64 }), options);
  expect(attempt).toThrow(LifeError);
  expect(attempt).toThrow(message);
});

it('refuses a frame in place of a board', () => {
  expect(() => renderPng([0, 1, 1, 0])).toThrow(/a Board or a Pattern/);
});
