// No cell is drawn that nobody meant, and 3D is seen the way round that it is.
import { decode } from 'fast-png';
import { createBoard, formatPattern } from '../../lib';
import { renderFrames } from '../../lib/render';
import { isInk } from '../../lib/palette';
import { EMPTY, eventually, inNewBrowser, LIVE, SHAPE, useStudio } from './studio-driver';

let site, studio, page;
useStudio((opened, served) => ([studio, page, site] = [opened, opened.page, served]));

const at = (...cell) => studio.pixelOf(cell, SHAPE);
const population = async () => (await studio.pattern()).population;
const CUBE = formatPattern(createBoard({ size: 5, dimensions: 3 }), 'rlen');

async function middleOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

describe('drawing nothing', () => {
  beforeEach(() => studio.open(EMPTY));

  /** The second click comes once the first has had its effect, but is dated just after it. */
  async function doubleClick(control) {
    const [x, y] = await middleOf(control);
    const mouse = await page.context().newCDPSession(page);
    const timestamp = Date.now() / 1000;
    for (const clickCount of [1, 2]) {
      for (const type of ['mousePressed', 'mouseReleased']) {
        const click = { type, x, y, button: 'left', clickCount };
        await mouse.send('Input.dispatchMouseEvent', {
          ...click,
          timestamp: timestamp + clickCount / 10,
        });
      }
      await control.waitFor({ state: 'detached' });
    }
  }

  it('by a double-click on a catalogue card', async () => {
    await studio.press('k');
    await studio.labelled('Search').fill('gosper gun');
    await doubleClick(studio.button('Gosper glider gun'));
    expect(await population()).toBe(36);
  });

  it('by a double-click on a menu item', async () => {
    await page.getByRole('navigation').getByRole('button', { name: 'Edit' }).click();
    await doubleClick(page.getByRole('menuitemcheckbox', { name: 'Draw' }));
    expect(await population()).toBe(0);
  });

  it('by a click on a notice', async () => {
    await studio.open('x = 0, y = 0\n!');
    await studio.paste('no pattern at all');
    await page.mouse.click(...(await middleOf(page.getByRole('alert').locator('span'))));
    expect(await population()).toBe(0);
  });

  it('by a pinch whose first finger slips', async () => {
    await inNewBrowser({ hasTouch: true }, site.address, async (other) => {
      await other.open(EMPTY);
      const [x, y] = await other.middle();
      const screen = await other.page.context().newCDPSession(other.page);
      const start = Date.now() / 1000;
      const touch = (type, ms, ...offsets) =>
        screen.send('Input.dispatchTouchEvent', {
          type,
          timestamp: start + ms / 1000,
          touchPoints: offsets.map((offset, id) => ({ x: x + offset, y: y + 9, id })),
        });
      // It slips a little for long, and then far but briefly.
      for (const [from, ms, slip] of [
        [0, 400, 4],
        [1000, 60, 40],
      ]) {
        await touch('touchStart', from, -2);
        await touch('touchMove', from + ms, slip - 2);
        await touch('touchStart', from + ms + 10, slip - 2, 100);
        await touch('touchMove', from + ms + 50, -40, 140);
        await touch('touchEnd', from + ms + 60);
      }
      await other.holds([]);
    });
  });

  it.each([
    ['the Plane slider', () => studio.labelled('Plane').fill('1')],
    ['the cursor', () => studio.press('ArrowRight')],
    ['on to another world', () => studio.click('Draw').then(() => studio.open(CUBE))],
  ])('by a drag on voxels after moving %s', async (_, move) => {
    await studio.open(CUBE);
    await studio.click('Move');
    await page.waitForFunction(() => document.querySelector('.stage canvas').width !== 300);
    await move();
    const [x, y] = await studio.middle();
    await studio.drag([x, y], [x + 40, y + 20]);
    expect(await population()).toBe(0);
    expect(await studio.button('Move').getAttribute('aria-pressed')).toBe('true');
  });

  it('out of view, as the cursor goes with a view that is panned', async () => {
    await page.mouse.move(0, 0);
    await studio.press('ArrowRight', ...Array(8).fill('Shift+ArrowRight'), 'Enter');
    await studio.holds([[8, 5]]);
  });

  it('out of view, as the view follows the cursor', async () => {
    await page.mouse.move(0, 0);
    await studio.press(...'+++', ...Array(6).fill('ArrowRight'), 'Enter');
    await studio.holds([[11, 5]]);
    const { x, y, width, height } = await studio.stage.boundingBox();
    await eventually(async () =>
      expect((await studio.inkAt([[x + width - 48, y + height / 2 + 60]]))[0]).toBeGreaterThan(
        LIVE,
      ),
    );
  });

  it('past the edge of the stage', async () => {
    const [x, y] = await at(6, 5);
    await studio.press(...'+++');
    await studio.drag([x, y], [855, y]);
    await studio.holds([
      [6, 5],
      [7, 5],
    ]);
  });
});

describe('handedness', () => {
  // Three arms from a corner, of 7, 4 and 2 cells along x, y and z: no turn makes its mirror image.
  const arm = (axis, length) => Array.from({ length }, (_, i) => [0, 0, 0].with(axis, i + 1));
  const alive = [[0, 0, 0], ...arm(0, 7), ...arm(1, 4), ...arm(2, 2)];
  const boardOf = (alive) => createBoard({ size: 8, dimensions: 3, alive });

  /** The middle of the pixels that are part of a cell. */
  function centreOf({ width, height }, isCell) {
    const found = Array.from({ length: width * height }, (_, i) => i).filter(isCell);
    const mean = (of) => found.reduce((sum, i) => sum + of(i), 0) / found.length;
    expect(found.length).toBeGreaterThan(20);
    return [mean((i) => i % width), mean((i) => Math.floor(i / width))];
  }

  /** Only cells are strongly coloured. */
  function centreInPng(bytes) {
    const { data, channels, ...size } = decode(bytes);
    return centreOf(size, (i) => data[i * channels + 2] - data[i * channels] > 60);
  }

  async function onScreen(cell) {
    await studio.open(formatPattern(boardOf([cell]), 'rlen'));
    let centre;
    await eventually(async () => (centre = centreInPng((await studio.saveAs('png')).bytes)));
    return centre;
  }

  function inFilm(cell) {
    const [frame] = renderFrames(boardOf([cell]), { generations: 0 });
    return centreOf(frame, (i) => isInk(frame.pixels[i]));
  }

  it.each([
    ['the screen', onScreen],
    ['PNG and GIF', inFilm],
  ])('has x to the right, y away and z up in %s', async (_, place) => {
    const [left, top] = await place([0, 0, 0]);
    const ways = [];
    for (const axis of [0, 1, 2]) {
      const [x, y] = await place([0, 0, 0].with(axis, 7));
      ways.push(
        `${y < top ? 'up' : 'down'} ${Math.abs(x - left) < 40 ? '' : x > left ? 'right' : 'left'}`.trim(),
      );
    }
    // Seen from above, x then turns to y against the clock.
    expect(ways).toEqual(['down right', 'up right', 'up']);
  });

  it('points at the cell that it shows', async () => {
    const [x, y] = await onScreen([1, 6, 2]);
    const corner = await studio.stage.boundingBox();
    await page.mouse.move(corner.x + x, corner.y + y);
    await page.getByText('(1, 6, 2)').waitFor();
  });

  it('gives meshes, which are right-handed with z up, the very same coordinates', async () => {
    const board = boardOf(alive);
    await studio.open(formatPattern(board, 'rlen'));
    const [vox, vti] = [(await studio.saveAs('vox')).bytes, (await studio.saveAs('vti')).bytes];
    const first = vox.indexOf('XYZI') + 16;
    const voxels = alive.map((_, i) => [...vox.subarray(first + 4 * i, first + 4 * i + 3)]);
    expect(voxels.sort()).toEqual(alive.toSorted());
    const cells = vti.subarray(vti.indexOf('   _') + 8);
    expect(alive.map(([x, y, z]) => cells[x + 8 * y + 64 * z])).toEqual(alive.map(() => 1));
    expect(String(vti)).toContain('Spacing="1 1 1"');
  });
});
