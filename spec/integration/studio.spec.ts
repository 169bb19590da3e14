import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { createBoard, parsePattern } from '../../lib';
import {
  EMPTY,
  eventually,
  glider,
  GLIDER,
  inNewBrowser,
  LIVE,
  SHAPE,
  Studio,
  useStudio,
} from './studio-driver';
import { launchStudio } from './studio-site';

let site, studio, page;
useStudio((opened, served) => ([studio, page, site] = [opened, opened.page, served]));
const at = (...cell) => studio.pixelOf(cell, SHAPE);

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

  it('takes several generations a frame further up the slider, and still steps back by one', async () => {
    await studio.labelled('Speed').fill('18');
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

  it('spreads a large board over threads where there are cores, with the right result', async () => {
    const helpers = [];
    page.on('worker', (worker) => worker.url().includes('/board.browser') && helpers.push(worker));
    await studio.configure({ shape: '4096' });
    await studio.labelled('Seed').fill('7');
    await studio.labelled('Density').fill('35');
    await studio.click('Fill');
    await studio.labelled('Speed').fill('14');
    await studio.press('Space');
    await eventually(async () => expect(await studio.figure('Generation')).toBeGreaterThan(60));
    await studio.press('Space');
    const soup = createBoard({ size: 4096, random: { seed: 7, density: 0.35 } });
    await eventually(async () =>
      expect(soup.step(await studio.figure('Generation')).population).toBe(
        await studio.figure('Population'),
      ),
    );
    expect(helpers.length > 0).toBe(await page.evaluate(() => navigator.hardwareConcurrency > 1));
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
      await other.configure({ edges: 'Unbounded' });
      expect(await other.labelled('Step on the GPU').isChecked()).toBe(false);
    } finally {
      await withGpu.stop();
    }
  });

  it('identifies the pattern, and opens its id again', async () => {
    await studio.click('Identify');
    expect(await studio.labelled('Identity').innerText()).toMatch(/spaceship, period 4.*xq4_153/is);
    await studio.pasteInstead('xp15_4r4z4r4');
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
      // Chromium swallows a tap that comes hard on a flick, as one meant to stop the scrolling.
      await eventually(async () => {
        await other.button('Erase').tap();
        expect(await other.button('Erase').getAttribute('aria-pressed')).toBe('true');
      });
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
