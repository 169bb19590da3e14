import { catalogue, createBoard, exportCells, exportMesh } from '../../lib';
import { isInk } from '../../lib/palette';
import { renderFrames, renderPng, toRgba } from '../../lib/render';
import { colourAt, drawn, firstFrame, GLIDER, inked } from './pictures';

const exact = { cellSize: 1 };
const soup = (shape) => createBoard({ shape, rule: 'B1/S', random: { seed: 1, density: 0.1 } });

describe('an exact size', () => {
  it.each([[[900]], [[30, 20]], [[9, 8, 7]], [[5, 5, 3, 3]]])(
    'is kept for a board of %j',
    (shape) => {
      const picture = firstFrame(soup(shape), { width: 301, height: 120 });
      expect([picture.width, picture.height, picture.pixels.length]).toEqual([301, 120, 301 * 120]);
      expect(inked(picture)).toBeGreaterThan(0);
    },
  );

  it('has the cells in the middle, and leaves the other side free', () => {
    const board = createBoard({ shape: [4, 3], alive: GLIDER });
    expect(drawn(firstFrame(board, { ...exact, width: 16 }))).toBe(
      '      .O..      /      ..O.      /      OOO.      ',
    );
    expect(firstFrame(board, { height: 301 })).toMatchObject({ width: 401, height: 301 });
  });
});

describe('a turntable', () => {
  const board = soup([9, 4, 5]);
  const turning = { cellSize: 5, turntable: 8, azimuth: 10 };

  it('goes once round, with the whole box in view', () => {
    const frames = [...renderFrames(board, { ...turning, generations: 0 })];
    expect(new Set(frames.map(drawn)).size).toBe(8);
    const quarter = firstFrame(board, { ...turning, azimuth: 100 });
    expect(frames[2].pixels).toEqual(quarter.pixels);
    for (const frame of frames) {
      const rows = drawn(frame).split('/');
      expect(
        [rows[0], rows.at(-1), ...rows.map((row) => row[0] + row.at(-1))].join('').trim(),
      ).toBe('');
    }
  });

  it('slows a short run, and turns on through a long one', () => {
    const frames = [...renderFrames(board, { ...turning, generations: 1 })];
    expect(frames[3]).toEqual(firstFrame(board, { ...turning, azimuth: 145 }));
    expect(frames[4]).toEqual(firstFrame(board.step(), { ...turning, azimuth: 190 }));
    const long = [...renderFrames(board, { ...turning, generations: 9 })];
    expect(long).toHaveLength(10);
    expect(long[8]).toEqual(firstFrame(board.step(8), turning));
  });

  it('lasts its turn though nothing changes', () => {
    expect([...renderFrames(createBoard({ size: 3, dimensions: 3 }), turning)]).toHaveLength(8);
  });

  it('is refused for a still', () => {
    expect(() => renderPng(board, turning)).toThrow('needs an animation');
  });
});

describe('voxels of three axes', () => {
  const board = soup([4, 3, 5, 6, 2]);

  it('show all the cells behind them', () => {
    const alive = board.alive().map(([x, , z, w]) => [w, x, z]);
    const seen = createBoard({ shape: [6, 4, 5], alive });
    expect(firstFrame(board, { axes: [3, 0, 2], size: 99 })).toEqual(
      firstFrame(seen, { size: 99 }),
    );
  });

  it('or one cut through the other axes', () => {
    expect(firstFrame(board, { axes: [0, 2, 3], at: [2, 1], size: 99 })).toEqual(
      firstFrame(board.slice(4, 1).slice(1, 2), { size: 99 }),
    );
  });

  it('keep to the cut where cells merge', () => {
    const beside = createBoard({ shape: [64, 64, 64, 2], alive: [[9, 9, 9, 1]] });
    const inkedAt = (w) => inked(firstFrame(beside, { axes: [0, 1, 2], at: [w], size: 40 }));
    expect([inkedAt(0), inkedAt(1) > 0]).toEqual([0, true]);
  });

  it.each([
    [{ azimuth: 10 }, /4D picture is flat; give three axes/],
    [{ axes: [0, 1, 1] }, /three different axes/],
    [{ axes: [0, 1, 4] }, /from 0 to 3/],
    [{ axes: [0, 1, 2], at: [1, 1] }, /here 1/],
    [{ axes: [0, 1, 2], at: [3] }, /from 0 to 2/],
    [{ axes: [0, 1, 2], slices: true }, /leave out slices/],
    [{ axes: [0, 1, 2], elevation: 91 }, /from -90 to 90/],
  ])('refuse %j', (options, message) => {
    expect(() => renderPng(createBoard({ size: 3, dimensions: 4 }), options)).toThrow(message);
  });
});

describe('colours', () => {
  const coloursOf = (states, options) => {
    const cells = [...Array(states).keys()];
    const board = createBoard({ shape: [states, 1], rule: `/2/${states}`, cells });
    const picture = firstFrame(board, { ...exact, ...options });
    return cells.map((x) => String(colourAt(picture, x)));
  };

  it('are the palette in order, on the background', () => {
    const palette = ['Teal', '#f80', [1, 2, 3], '123456'];
    expect(coloursOf(4, { palette, background: 'ivory' })).toEqual([
      '255,255,240',
      '0,128,128',
      '255,136,0',
      '1,2,3',
    ]);
  });

  it('run along a palette that is too short', () => {
    const [, ...live] = coloursOf(5, { palette: ['black', '#0000f0'] });
    expect(live).toEqual(['0,0,0', '0,0,80', '0,0,160', '0,0,240']);
  });

  it('stay exact for 200 states, and are 16 where a trail needs the room', () => {
    const palette = Array.from({ length: 200 }, (_, i) => [i, 0, 255 - i]);
    expect(coloursOf(201, { palette }).slice(1)).toEqual(palette.map(String));
    expect(new Set(coloursOf(201, { palette, history: 1 }).slice(1)).size).toBe(16);
  });

  it("are a rule's own, unless a palette is given", () => {
    const board = createBoard({ shape: [4, 1], rule: 'WireWorld', cells: [0, 1, 2, 3] });
    const coloursIn = (picture) => [1, 2, 3].map((x) => colourAt(picture, x));
    expect(coloursIn(firstFrame(board, exact))).toEqual(board.rule.colours.slice(1));
    expect(colourAt(firstFrame(board, { ...exact, palette: ['red'] }), 3)).toEqual([255, 0, 0]);
    const vox = exportCells(board, 'vox').slice(-1024);
    expect([...vox.subarray(0, 8)]).toEqual([0, 128, 255, 255, 255, 255, 255, 255]);
    expect(Buffer.from(exportMesh(board, 'glb')).includes('"baseColorFactor":[1,1,1,1]')).toBe(
      true,
    );
  });

  it("stand on the colour of a table's state 0, unless a theme is given", () => {
    const rule =
      '@RULE Ink\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n@COLORS\n0 250 240 230\n1 0 0 0';
    const board = createBoard({ shape: [2, 1], rule, alive: [1] });
    expect(colourAt(firstFrame(board, exact), 0)).toEqual([250, 240, 230]);
    expect(colourAt(firstFrame(board, { ...exact, theme: 'dark' }), 0)).toEqual([30, 34, 54]);
  });

  it('run down the voxels of a single state', () => {
    const pillar = createBoard({ shape: [1, 1, 8], alive: [0, 7] });
    const { pixels, palette } = firstFrame(pillar, { cellSize: 8 });
    const shown = [...new Set(pixels.filter(isInk))].map((ink) => palette[ink]);
    expect(new Set(shown.map(([red, , blue]) => red > blue))).toEqual(new Set([true, false]));
  });

  it('shade a black voxel', () => {
    const { palette } = firstFrame(soup([3, 3, 3]), { palette: ['black'] });
    expect(palette.flat().every(Number.isInteger)).toBe(true);
  });

  it.each(['glider', 'glider-4555'])('leave only the cells of %s on a clear background', (name) => {
    const alphas = toRgba(firstFrame(catalogue(name), { background: 'transparent' }));
    const opaque = alphas.filter((alpha, i) => i % 4 === 3 && alpha === 255);
    expect(opaque.length).toBe(inked(firstFrame(catalogue(name))));
  });
});
