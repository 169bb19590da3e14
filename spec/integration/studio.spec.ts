import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { catalogue, createBoard, parsePattern } from '../../lib';
import { exportCells } from '../../lib/formats/exports';
import { cellsOf, eventually, Studio } from './studio-driver';
import { launchStudio } from './studio-site';

const SHAPE = [12, 10];
const EMPTY = 'x = 0, y = 0, rule = B3/S23:T12,10\n!';
const GLIDER = 'x = 3, y = 3, rule = B3/S23:T12,10\nbo$2bo$3o!';
const glider = parsePattern(GLIDER).toBoard();
/** Ink above this is a live cell's. */
const LIVE = 300;

let site, studio, page;
const at = (...cell) => studio.pixelOf(cell, SHAPE);

beforeAll(async () => {
  site = await launchStudio();
  studio = await new Studio(await site.newPage()).visit(site.address);
  page = studio.page;
});
afterEach(() => expect(studio.errors).toEqual([]));
afterAll(() => site?.stop());

async function inNewBrowser(options, url, job) {
  const other = await new Studio(await site.newPage(options)).visit(url);
  await job(other);
  expect(other.errors).toEqual([]);
  await other.page.context().close();
}

describe('a first visit', () => {
  it('is isolated, and asks no other host for anything, nor for three.js', async () => {
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(
      studio.requests.filter((url) => !url.includes(site.address) || /voxels/.test(url)),
    ).toEqual([]);
  });

  it('opens on something moving, from a subfolder of a plain static host too', async () => {
    const types = { js: 'text/javascript', css: 'text/css', html: 'text/html' };
    const host = createServer(({ url }, response) => {
      const file = join(site.folder, url);
      if (!existsSync(file)) return response.writeHead(404).end();
      response
        .writeHead(200, { 'Content-Type': types[url.split('.').pop()] ?? '' })
        .end(readFileSync(file));
    });
    await once(host.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${host.address().port}/studio/index.html`;
    await inNewBrowser({ reducedMotion: 'no-preference' }, url, async (other) => {
      await eventually(async () => expect(await other.figure('Generation')).toBeGreaterThan(2));
      expect(await other.figure('Population')).toBeGreaterThan(500);
    }).finally(() => host.close());
  });
});

describe('running', () => {
  beforeEach(() => studio.open(GLIDER));

  it.each([
    ['toolbar', (label) => studio.click(label)],
    ['menu', (label) => studio.menu(/Clear|Random/.test(label) ? 'Edit' : 'Run', label)],
    ['keys', (_, key) => studio.press(key)],
  ])('steps, goes back, plays, pauses, resets, clears and fills by the %s', async (_, act) => {
    await act('Step', 'n');
    await act('Step', 'n');
    await studio.equals(glider.step(2));
    await act('Step back', 'b');
    await studio.equals(glider.step(1));
    await act('Play', 'Space');
    await eventually(async () => expect(await studio.figure('Generation')).toBeGreaterThan(3));
    await act('Pause', 'Space');
    const paused = await studio.board();
    expect(paused.equals(glider.step(paused.generation))).toBe(true);
    await studio.reads('Generation', paused.generation);
    await act('Reset', 'r');
    await studio.reads('Generation', 0);
    await studio.equals(glider);
    await act('Clear', 'c');
    await studio.reads('Population', 0);
    await act('Random fill', 'x');
    await page.getByRole('banner').getByText('Soup').waitFor();
    const seed = await studio.labelled('Seed').inputValue();
    await studio.equals(createBoard({ shape: SHAPE, random: { seed, density: 0.35 } }));
  });

  it('fills from a seed and a density, and charts the population', async () => {
    await studio.labelled('Seed').fill('42');
    await studio.labelled('Density').fill('60');
    await studio.click('Fill');
    const soup = createBoard({ shape: SHAPE, random: { seed: 42, density: 0.6 } });
    await studio.equals(soup);
    await studio.press('n', 'n');
    await studio.reads('Generation', 2);
    expect(await studio.figure('Population')).toBe(soup.step(2).population);
    expect((await page.locator('.chart polyline').getAttribute('points')).split(' ')).toHaveLength(
      3,
    );
    expect(await page.locator('.chart').innerText()).toContain(`peak ${soup.population}`);
  });

  it('takes several generations a frame at the top of the slider, and still steps back by one', async () => {
    await studio.labelled('Speed').fill('15');
    await page.getByText('1024 gen / frame').waitFor();
    await studio.press('Space');
    await eventually(async () => expect(await studio.figure('Generation')).toBeGreaterThan(3000));
    await studio.press('Space');
    const { generation } = await studio.board();
    await studio.press('b');
    await studio.reads('Generation', generation - 1);
    await studio.equals(glider.step(generation - 1));
    await studio.labelled('Speed').fill('6');
  });

  it('says so when there is no GPU, and leaves the board as it was', async () => {
    await studio.labelled('Step on the GPU').click();
    expect(await page.getByRole('alert').innerText()).toMatch(/GPU/);
    expect(await studio.labelled('Step on the GPU').isChecked()).toBe(false);
    await studio.equals(glider);
  });

  it('steps on the GPU where there is one', async () => {
    const withGpu = await launchStudio(['--enable-unsafe-webgpu']);
    try {
      const other = await new Studio(await withGpu.newPage()).visit(withGpu.address);
      await other.open(GLIDER);
      await other.labelled('Step on the GPU').click();
      await eventually(async () =>
        expect(await other.labelled('Step on the GPU').isChecked()).toBe(true),
      );
      await other.press('n', 'n');
      await other.equals(glider.step(2));
    } finally {
      await withGpu.stop();
    }
  });

  it('identifies the pattern, and opens its id again', async () => {
    await studio.click('Identify');
    expect(await studio.labelled('Identity').innerText()).toMatch(/spaceship, period 4.*xq4_153/is);
    await studio.paste('xp15_4r4z4r4');
    await studio.reads('Population', 12);
    expect((await studio.pattern()).equals(parsePattern('xp15_4r4z4r4'))).toBe(true);
  });
});

describe('drawing', () => {
  const diagonal = [1, 2, 3, 4, 5, 6].map((i) => [i, i]);
  beforeEach(() => studio.open(EMPTY));

  it('draws with the left button and erases with the right, with no gaps, and undoes by strokes', async () => {
    await studio.drag(await at(1, 1), await at(6, 6));
    await studio.holds(diagonal);
    await studio.drag(await at(2, 2), await at(5, 5), 'right');
    await page.mouse.click(...(await at(9, 0)));
    await studio.holds([
      [9, 0],
      [1, 1],
      [6, 6],
    ]);
    await studio.press('Control+Z');
    await studio.click('Undo');
    await studio.holds(diagonal);
    await studio.click('Redo');
    await studio.holds([
      [1, 1],
      [6, 6],
    ]);
  });

  it('draws while it runs', async () => {
    await studio.configure({ rule: 'B/S012345678' });
    await studio.click('Play');
    await studio.drag(await at(1, 1), await at(6, 6));
    await studio.holds(diagonal);
    await studio.click('Pause');
  });

  it('draws by keyboard alone', async () => {
    await page.mouse.move(0, 0);
    await studio.press(
      'ArrowRight',
      'Enter',
      'ArrowRight',
      'Enter',
      'ArrowUp',
      'Enter',
      'ArrowDown',
      'Delete',
    );
    await studio.holds([
      [7, 4],
      [6, 5],
    ]);
  });

  it('zooms, pans and fits, and draws where the pointer is', async () => {
    const [home, next] = [await at(8, 5), await at(9, 5)];
    const under = async (pixel, cell) => {
      await page.mouse.move(0, 0);
      await page.mouse.move(...pixel);
      await page.getByText(cell, { exact: true }).waitFor();
    };
    await studio.click('Zoom in');
    await under(home, '(7, 5)');
    await studio.click('Zoom out');
    await under(next, '(9, 5)');
    await page.mouse.wheel(0, -800);
    await eventually(async () => {
      await page.mouse.move(home[0] - 1, home[1]);
      await page.mouse.move(...home);
      expect(await page.locator('.cell code').innerText()).toBe('(9, 5)');
    });
    await studio.click('Fit');
    await under(home, '(8, 5)');
    await studio.drag(next, home, 'middle');
    await page.mouse.click(...home);
    await studio.holds([[9, 5]]);
  });

  it('works by touch on a phone, where a pinch draws nothing', async () => {
    const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
    await inNewBrowser(phone, site.address, async (other) => {
      await other.open(EMPTY);
      const screen = await other.page.context().newCDPSession(other.page);
      const touch = async (type, ...cells) => {
        const pixels = await Promise.all(cells.map((cell) => other.pixelOf(cell, SHAPE)));
        await screen.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: pixels.map(([x, y], id) => ({ x, y, id })),
        });
      };
      await touch('touchStart', [1, 1]);
      await touch('touchMove', [6, 6]);
      await touch('touchEnd');
      await other.button('Erase').tap();
      await other.page.touchscreen.tap(...(await other.pixelOf([1, 1], SHAPE)));
      await other.button('Draw').tap();
      await touch('touchStart', [4, 8], [7, 8]);
      await touch('touchMove', [2, 8], [9, 8]);
      await touch('touchEnd');
      await other.holds(diagonal.slice(1));
      expect(await other.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    });
  });
});

describe('looking', () => {
  /** One cell that moves right by one each generation. */
  const MOVER = `x = 1, y = 1, rule = MAP${Buffer.from(
    Array.from({ length: 64 }, (_, byte) => (byte & 4 ? 255 : 0)),
  )
    .toString('base64')
    .slice(0, 86)}:T12,10\no!`;

  it('fades the last five states, and shows the previous one alone', async () => {
    await studio.open(MOVER);
    await studio.press(...'nnnnnnn');
    await studio.holds([[1, 5]]);
    await page.mouse.move(0, 0);
    const behind = await Promise.all([1, 0, 11, 10, 9, 8, 7].map((x) => at(x, 5)));
    await eventually(async () => {
      const inks = await studio.inkAt(behind);
      expect(inks).toEqual([...new Set(inks)].sort((a, b) => b - a));
      expect([inks[0] > LIVE, inks[6]]).toEqual([true, 0]);
    });
    const shows = (filled) =>
      eventually(async () => expect((await studio.inkAt(behind)).map(Math.sign)).toEqual(filled));
    await studio.click('Previous state');
    await shows([0, 1, 0, 0, 0, 0, 0]);
    await studio.holds([[1, 5]]);
    await studio.click('Previous state');
    await studio.labelled('History').click();
    await shows([1, 0, 0, 0, 0, 0, 0]);
  });

  it('says why the cell under the pointer will live or die', async () => {
    await studio.open(GLIDER);
    await page.mouse.move(...(await at(6, 4)));
    await page
      .getByText('Dies. 1 of its 8 neighbours is alive, and survival takes 2 or 3: too few.')
      .waitFor();
    await page.mouse.move(...(await at(5, 5)));
    await page.getByText('Is born. 3 of its 8 neighbours are alive').waitFor();
  });

  it('switches between light and dark', async () => {
    await studio.open(EMPTY);
    await studio.click('Light or dark');
    await eventually(async () =>
      expect(Math.min(...(await studio.inkAt([await at(3, 3), [400, 5]])))).toBeGreaterThan(600),
    );
    await studio.click('Light or dark');
  });
});

describe('other worlds', () => {
  beforeEach(() => studio.open(EMPTY));

  it('reads a rule back, refuses a bad one, and keeps the cells through a change of grid', async () => {
    await studio.open(GLIDER);
    await studio.labelled('Rule').fill('23/36');
    await page.getByText('B36/S23: Of 8 neighbours, a cell is born with 3 or 6 alive').waitFor();
    await studio.labelled('Rule').fill('B9/S23');
    await studio.click('Apply');
    expect(await page.getByRole('alert').innerText()).toContain('only 8 neighbours');
    await studio.equals(glider);
    await studio.configure({ shape: '7 x 9', edges: 'Klein bottle', rule: 'B36/S23' });
    await studio.equals(
      createBoard({ shape: [7, 9], edges: 'klein', rule: 'B36/S23', pattern: catalogue('glider') }),
    );
    await studio.configure({ edges: 'Unbounded' });
    await page.mouse.click(...(await studio.middle()), { button: 'right' });
    expect((await studio.pattern()).grid).toBeUndefined();
    await studio.reads('Population', 5);
  });

  it('draws 1D as a space-time diagram', async () => {
    await studio.configure({ dimensions: '1D', shape: '15' });
    await page.mouse.click(...(await studio.pixelOf([7], [15])));
    await studio.press('n', 'n', 'Escape');
    await studio.holds([[5], [6], [9]]);
    const rows = ['..O..', '.OOO.', 'OO..O', '.....'];
    const pixels = await Promise.all(
      rows.flatMap((_, y) => [5, 6, 7, 8, 9].map((x) => studio.pixelOf([x, y], [15]))),
    );
    await eventually(async () =>
      expect((await studio.inkAt(pixels)).map((ink) => (ink > LIVE ? 'O' : '.')).join('')).toBe(
        rows.join(''),
      ),
    );
  });

  it('draws 3D as voxels, on a plane that moves, and orbits', async () => {
    await studio.configure({ dimensions: '3D', shape: '5' });
    await studio.click('Draw');
    const [x, y] = await studio.middle();
    const drawAt = (pixel, cells) =>
      eventually(async () => {
        await page.mouse.click(...pixel);
        expect(cellsOf(await studio.board())).toEqual(cells);
      });
    await drawAt([x, y], [[2, 2, 2]]);
    await eventually(async () =>
      expect((await studio.inkAt([[x, y - 8]]))[0]).toBeGreaterThan(LIVE),
    );
    await studio.labelled('Plane').fill('3');
    await drawAt(
      [x, y - 42],
      [
        [2, 2, 2],
        [2, 2, 3],
      ],
    );
    // Seen from straight above, the middle of the stage is the middle of every layer.
    await studio.click('Move');
    await studio.drag([x, y], [x, y + 200]);
    await studio.labelled('Plane').fill('0');
    await drawAt(
      [x, y],
      [
        [2, 2, 0],
        [2, 2, 2],
        [2, 2, 3],
      ],
    );
  });

  it.each([
    ['3D', [4, 3, 5], [3, 1, 4]],
    ['4D', [4, 3, 3, 2], [3, 0, 2, 1]],
    ['5D', [3, 3, 2, 2, 3], [1, 2, 0, 1, 2]],
  ])('edits %s in its slices', async (dimensions, shape, cell) => {
    await studio.configure({ dimensions, shape: shape.join('x') });
    await studio.click('Slices');
    const pixels = [
      await studio.pixelOf(cell, shape),
      await studio.pixelOf(cell.with(2, 1), shape),
    ];
    await page.mouse.click(...pixels[0]);
    await studio.holds([cell]);
    await studio.press('Escape');
    await eventually(async () =>
      expect((await studio.inkAt(pixels)).map((ink) => ink > LIVE)).toEqual([true, false]),
    );
  });

  it('shows any three axes of 4D, with a slider for the other', async () => {
    await studio.configure({ dimensions: '4D', shape: '5' });
    await studio.click('Voxels');
    await studio.labelled('Across').selectOption({ label: 'w' });
    await studio.labelled('Axis x').fill('4');
    await studio.click('Draw');
    const [x, y] = await studio.middle();
    await eventually(async () => {
      await page.mouse.click(x, y);
      expect(cellsOf(await studio.board())).toEqual([[4, 2, 2, 2]]);
    });
    const shows = (filled) =>
      eventually(async () => expect((await studio.inkAt([[x, y - 8]]))[0] > LIVE).toBe(filled));
    await shows(true);
    await studio.labelled('Axis x').fill('1');
    await shows(false);
  });
});

describe('files and links', () => {
  beforeEach(() => studio.open(GLIDER));

  async function openFile(name, buffer) {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      studio.menu('File', 'Open…'),
    ]);
    await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
  }

  it.each(['rle', 'mc', 'cells', 'lif', 'life', 'apgcode', 'rlen', 'npy'])(
    'saves and opens .%s',
    async (format) => {
      await studio.configure({ edges: 'Unbounded' });
      const { name, bytes } = await studio.saveAs(format);
      await studio.press('c');
      await studio.reads('Population', 0);
      await openFile(name, bytes);
      await studio.reads('Population', 5);
      const read = await studio.pattern();
      const cells = [...read.translate(read.bounds.min.map((at) => -at)).coords()];
      // An id names the object, in an orientation of its own.
      if (format === 'apgcode') expect(String(bytes).trim()).toBe('xq4_153');
      else expect(cells).toEqual([1, 0, 2, 1, 0, 2, 1, 2, 2, 2]);
    },
  );

  it('saves and opens .rle3', async () => {
    await studio.configure({ dimensions: '3D', shape: '6' });
    const board = await studio.board();
    const { name, bytes } = await studio.saveAs('rle3');
    await studio.open(EMPTY);
    await openFile(name, bytes);
    await studio.equals(board);
  });

  it('exports the cells and a picture, and Save writes the same file again', async () => {
    for (const format of ['csv', 'json', 'vti', 'vox'] as const) {
      expect([...(await studio.saveAs(format)).bytes]).toEqual([...exportCells(glider, format)]);
    }
    expect((await studio.saveAs('png')).bytes.toString('latin1', 1, 4)).toBe('PNG');
    expect((await studio.saveAs('gif')).bytes.toString('latin1', 0, 3)).toBe('GIF');
    const { name } = await studio.saveAs('rle');
    const again = await studio.download(() => studio.press('n', 'Control+S'));
    expect(again.name).toBe(name);
    expect(parsePattern(again.bytes).toBoard().equals(glider.step())).toBe(true);
  });

  it('says why a file does not open, and leaves the board as it was', async () => {
    await openFile('notes.rle', Buffer.from('x = 3, y = 1, rule = Nonsense\n3o!'));
    expect(await page.getByRole('alert').innerText()).toMatch(/Could not open notes.rle.*Nonsense/);
    await studio.equals(glider);
  });

  it('opens a dropped file, and shows the HTML in its comments as text', async () => {
    const html = '<img src=x onerror="document.title=1"><b>bold</b>';
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], 'dropped.rle'));
      return data;
    }, `#N ${html}\n#C ${html}\nx = 3, y = 1\n3o!`);
    await studio.stage.dispatchEvent('drop', { dataTransfer });
    await studio.reads('Population', 3);
    expect(await page.locator('.comments').innerText()).toBe(html);
    expect(await page.locator('img, b').count()).toBe(0);
  });

  it('opens pasted RLE, and a pick from the catalogue, which has previews', async () => {
    await studio.paste('2o$2o!');
    await studio.reads('Population', 4);
    await studio.click('Catalogue…');
    await studio.labelled('Search').fill('gosper gun');
    const card = studio.button('Gosper glider gun');
    await eventually(async () =>
      expect(await card.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(36),
    );
    await card.click();
    await studio.reads('Population', 36);
    expect((await studio.pattern()).equals(catalogue('gosper-gun'))).toBe(true);
  });

  it('loses nothing in a reload, and a link restores the scene in another browser', async () => {
    await studio.configure({ edges: 'Mirror' });
    const start = await studio.board();
    await studio.press('n', 'n', '+', '[');
    const pixel = await studio.middle();
    await page.mouse.click(pixel[0] - 150, pixel[1] - 20);
    await studio.reads('Population', 6);
    const [drawn, speed] = [await studio.board(), await studio.labelled('Speed').inputValue()];
    const isSame = async (other) => {
      await other.reads('Generation', 2);
      await other.equals(drawn);
      expect(await other.labelled('Speed').inputValue()).toBe(speed);
      await eventually(async () =>
        expect((await other.inkAt([[pixel[0] - 150, pixel[1] - 20]]))[0]).toBeGreaterThan(LIVE),
      );
    };
    await page.reload();
    await isSame(studio);

    await studio.click('Share a link…');
    await studio.click('Copy');
    await page.getByText('Copied the link').waitFor();
    await inNewBrowser({}, await page.evaluate(() => navigator.clipboard.readText()), isSame);
    await studio.click('Reset');
    await studio.equals(start);
  });
});
