// Building from parts, by mouse, keys and touch.
import { catalogue, createBoard, formatPattern, identify } from '../../lib';
import { EMPTY, eventually, glider, GLIDER, inNewBrowser, SHAPE, useStudio } from './studio-driver';

let site, studio, page;
useStudio((opened, served) => ([studio, page, site] = [opened, opened.page, served]));

const at = (...cell) => studio.pixelOf(cell, SHAPE);
const bar = (name, tab = studio) => tab.page.getByRole('toolbar', { name });
const gone = (name, tab = studio) => bar(name, tab).waitFor({ state: 'detached' });

async function add(name, tab = studio) {
  await tab.press('a');
  await tab.labelled('Search').fill(name);
  await tab.page.keyboard.press('Enter');
  await bar('Part', tab).waitFor();
}

async function deselect(tab = studio) {
  await bar('Selection', tab).getByLabel('Deselect').click();
  await gone('Selection', tab);
}

it('builds a collision of two gliders in 2D, which leaves an eater', async () => {
  const shape = [24, 16];
  await studio.open('x = 0, y = 0, rule = B3/S23:T24,16\n!');
  await add('glider');
  await page.mouse.click(...(await studio.pixelOf([8, 4], shape)));
  await studio.reads('Population', 5);
  await add('glider');
  await studio.click('Flip x');
  await studio.click('Advance the part');
  await page.mouse.click(...(await studio.pixelOf([15, 7], shape)));
  await studio.reads('Population', 10);
  const second = catalogue('glider').reflect(0).step();
  const built = createBoard({ shape })
    .union(catalogue('glider').translate([7, 3]))
    .union(second.translate([14 - second.bounds.min[0], 6 - second.bounds.min[1]]));
  await studio.equals(built);

  await studio.press('j');
  await page.keyboard.type('60\n');
  await studio.reads('Generation', 60);
  await studio.equals(built.step(60));
  expect(identify(await studio.pattern()).id).toBe('xs7_178c');
});

it('builds a pair of ships in 4D by keys alone, and follows them along w', async () => {
  const ship = catalogue('ship-4d-p2');
  await page.evaluate(() => (location.hash = 'open=ship-4d-p2'));
  await studio.reads('Population', ship.population);
  await page.mouse.move(0, 0);
  await add('4d period 2 ship');
  await studio.press('>', ...Array(7).fill('ArrowRight'), ...Array(5).fill('End'), 'Enter');
  await studio.reads('Population', 2 * ship.population);
  const pair = ship.union(ship.rotate().translate([10, 0, 0, 5]));
  expect((await studio.pattern()).alive()).toEqual(pair.alive());

  await studio.press('v');
  await studio.labelled('Axis w').fill('1');
  await studio.press('j');
  await page.keyboard.type('+40\n');
  await studio.reads('Generation', 40);
  expect((await studio.pattern()).alive()).toEqual(pair.translate([0, 0, 0, 20]).alive());
  expect(await studio.labelled('Axis w').inputValue()).toBe('21');
  await studio.press('r');
  await studio.reads('Generation', 0);
  await eventually(async () => expect(await studio.labelled('Axis w').inputValue()).toBe('1'));
});

it('selects, identifies, moves and turns by mouse, and undoes each', async () => {
  const block = catalogue('block');
  await studio.open(formatPattern(glider.union(block)));
  await studio.click('Select');
  await studio.drag(await at(4, 3), await at(8, 7));
  await bar('Selection').getByLabel('Identify the selection').click();
  expect(await studio.labelled('Identity').innerText()).toMatch(/selection alone.*xq4_153/s);
  await studio.drag(await at(5, 5), await at(7, 3));
  await eventually(async () => expect(await studio.labelled('x from').inputValue()).toBe('6'));
  await studio.click('Turn x to y');
  await studio.click('Clear outside');
  await deselect();
  await studio.equals(
    createBoard({ shape: SHAPE }).union(catalogue('glider').rotate().translate([9, 2])),
  );
  await studio.press(...Array(3).fill('Control+Z'));
  await deselect();
  await studio.equals(glider.translate([2, -2]).union(block));
});

it('selects, cuts and pastes by keys, with the empty cells of the box', async () => {
  await studio.open(GLIDER);
  await page.mouse.move(0, 0);
  await studio.press('q', 'ArrowRight', 'ArrowUp', 'Enter', 'ArrowRight', 'ArrowDown', 'Enter');
  await bar('Selection').waitFor();
  await studio.press('Control+X');
  await page.getByText('Copied the selection').waitFor();
  await studio.reads('Population', 3);
  await studio.press('Control+V');
  await bar('Part').waitFor();
  await studio.press('y', 'y', 'ArrowDown', 'Enter');
  await gone('Part');
  await studio.holds([
    [6, 5],
    [5, 6],
    [7, 6],
  ]);
});

it('selects right through voxels, and cuts them open without drawing', async () => {
  await studio.open(
    formatPattern(createBoard({ size: 5, dimensions: 3, random: { seed: 1, density: 1 } }), 'rlen'),
  );
  const [x, y] = await studio.middle();
  await studio.labelled('Cut').fill('2');
  await eventually(async () => {
    await page.mouse.move(x + 1, y - 14);
    await page.mouse.move(x, y - 14);
    expect(await page.locator('.cell code').innerText()).toBe('(2, 2, 2)');
  });
  await studio.drag([x, y], [x, y + 200]);
  await studio.click('Select');
  await studio.drag([x, y], [x + 8, y]);
  await studio.click('Clear inside');
  await studio.reads('Population', 120);
});

it('paints any state', async () => {
  await studio.open('x = 0, y = 0, rule = 345/2/4:T12,10\n!');
  await studio.click('State 3: Dying 3');
  await page.mouse.click(...(await at(2, 2)));
  await studio.reads('Population', 1);
  expect((await studio.board()).get([2, 2])).toBe(3);
});

it('builds and asks by touch, with every answer and tool on a small screen', async () => {
  const phone = { viewport: { width: 375, height: 640 }, hasTouch: true, isMobile: true };
  await inNewBrowser(phone, site.address, async (tab) => {
    const tap = async (...cell) => tab.page.touchscreen.tap(...(await tab.pixelOf(cell, SHAPE)));
    const isOnScreen = async (control) => {
      const [{ x, y, width, height }, screen] = [
        await control.boundingBox(),
        tab.page.viewportSize(),
      ];
      expect([
        x >= 0,
        y >= 0,
        x + width <= screen.width,
        y + height <= screen.height,
      ]).not.toContain(false);
    };
    await tab.open(EMPTY);
    await add('glider', tab);
    await tap(3, 2);
    await tab.button('Flip y').tap();
    await tab.button('Place').tap();
    const placed = createBoard({ shape: SHAPE }).union(
      catalogue('glider').reflect(1).translate([2, 3]),
    );
    await tab.reads('Population', 5);
    await tab.button('Ask about a cell').tap();
    await tap(9, 2);
    await isOnScreen(tab.page.getByText('Stays dead.'));
    await tab.menu('Run', 'Identify');
    await isOnScreen(tab.labelled('Identity'));

    await tab.button('Select').tap();
    const screen = await tab.page.context().newCDPSession(tab.page);
    for (const [from, to] of [
      [
        [2, 1],
        [4, 3],
      ],
      [
        [3, 2],
        [8, 4],
      ],
    ]) {
      for (const [type, ...cells] of [['touchStart', from], ['touchMove', to], ['touchEnd']]) {
        const pixels = await Promise.all(cells.map((cell) => tab.pixelOf(cell, SHAPE)));
        await screen.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: pixels.map(([x, y]) => ({ x, y })),
        });
      }
      await eventually(async () =>
        expect(await tab.labelled('x to').inputValue()).toBe(to[0] === 4 ? '4' : '9'),
      );
    }
    await deselect(tab);
    await tab.equals(placed.translate([5, 2]));

    await tab.page.setViewportSize({ width: 640, height: 320 });
    for (const button of await tab.page.getByRole('toolbar').getByRole('button').all())
      await isOnScreen(button);
  });
});
