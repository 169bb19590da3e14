import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { decode } from 'fast-png';
import { catalogue, createPattern, formatPattern, seedBoard } from '../../lib';
import { servedClone } from './served-clone';

const serve = servedClone();
const SCRIPT = '<script type="module" src="/dist/browser/element.mjs"></script>';
const open = (body, options) => serve(SCRIPT + body, options);

const reaches = (page, generation) =>
  page.waitForFunction(
    (least) =>
      [...document.querySelectorAll('life-view')].every((view) => view.space?.generation >= least),
    generation,
  );
const read = (page, expression) =>
  page.evaluate(`(async (view) => ${expression})(document.querySelector('life-view'))`);
const press = (page, name) => page.getByRole('button', { name }).click();

async function standsStill(page) {
  await page.waitForTimeout(200);
  const before = await read(page, 'view.space.generation');
  await page.waitForTimeout(300);
  return before === (await read(page, 'view.space.generation'));
}

/** How many pixels on the screen have the yellow of state 1 in the dark theme. */
async function yellowIn(view) {
  const { data, channels } = decode(await view.screenshot());
  return data.filter((red, i) => i % channels === 0 && red > 240 && data[i + 2] < 150).length;
}

it.each([
  ['by name', 'pattern="gosper-gun">'],
  ['as RLE', `>${formatPattern(catalogue('gosper-gun'), 'rle')}`],
])('plays a gun given %s, from one script tag of at most 120 KB gzipped', async (_, rest) => {
  const { page, loaded } = await open(`<life-view autoplay ${rest}</life-view>`);
  await reaches(page, 3);
  await press(page, 'Pause');
  const [generation, alive] = await read(page, '[view.space.generation, view.space.alive()]');
  expect(alive).toEqual(catalogue('gosper-gun').step(generation).alive());
  const bytes = loaded.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThanOrEqual(120_000);
});

it('steps, resets and changes its theme', async () => {
  const { page } = await open('<life-view pattern="r-pentomino"></life-view>');
  await reaches(page, 0);
  const view = page.locator('life-view');
  const five = await yellowIn(view);
  await press(page, 'Step');
  expect((await yellowIn(view)) / five).toBeCloseTo(6 / 5, 1);
  expect(await standsStill(page)).toBe(true);
  await press(page, 'Reset');
  expect(await yellowIn(view)).toBe(five);
  await read(page, "view.setAttribute('theme', 'light')");
  expect([five > 0, await read(page, 'view.space.generation')]).toEqual([true, 0]);
  expect(
    await read(
      page,
      "[...view.shadowRoot.querySelector('canvas').getContext('2d').getImageData(99, 99, 1, 1).data][0] > 200",
    ),
  ).toBe(true);
});

it('runs ten in a page, in 1D to 4D and from every kind of source', async () => {
  const file = gzipSync(formatPattern(catalogue('pulsar'), 'rle')).toString('base64');
  const pentomino = catalogue('r-pentomino');
  const views = [
    ['rule="W30">o!', createPattern({ alive: [[0]], rule: 'W30' })],
    ['>\n  #N Acorn\n  x = 7, y = 3\n  bo$3bo$2o2b3o!\n', catalogue('acorn')],
    ['pattern="r-pentomino" rule="B36/S23">Not RLE', pentomino.withRule('B36/S23')],
    ['pattern="xq4_153">', catalogue('glider')],
    [`src="data:application/gzip;base64,${file}">`, catalogue('pulsar')],
    ['pattern="Pyroclastic">', seedBoard('Pyroclastic')],
    ['pattern="glider-4555">', catalogue('glider-4555')],
    ['pattern="glider-4d">', catalogue('glider-4d')],
    ['pattern="Star Wars">'],
    ['rule="W110">'],
  ];
  const { page } = await open(
    `<style>life-view { width: 150px; display: inline-block }</style>
    ${views.map(([rest]) => `<life-view autoplay speed="30" ${rest}</life-view>`).join('')}`,
  );
  await reaches(page, 40);
  const shown = await page.locator('life-view').evaluateAll((all) =>
    all.map((view) => {
      const canvas = view.shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const { generation, population } = view.space;
      return { generation, population, isDrawn: data.some((red, i) => i % 4 === 0 && red > 170) };
    }),
  );
  views.forEach(([, start], i) => {
    const { generation, population, isDrawn } = shown[i];
    if (start) expect(population).toBe(start.step(generation).population);
    expect(isDrawn).toBe(population > 0);
  });
});

it('shows the file that was asked for last, not the one that came last', async () => {
  const { page } = await open('<life-view pattern="glider"></life-view>');
  await page.route('**/quick.rle', (route) => route.fulfill({ body: '4o!' }));
  let asked;
  const slow = new Promise((done) => (asked = done));
  await page.route('**/slow.rle', (route) => asked(route));
  await read(page, "[view.removeAttribute('pattern'), view.setAttribute('src', 'slow.rle')]");
  const route = await slow;
  await read(
    page,
    "new Promise((done) => [(view.onload = () => done()), view.setAttribute('src', 'quick.rle')])",
  );
  await route.fulfill({ body: '9o!' });
  await page.waitForTimeout(200);
  expect(await read(page, 'view.space.population')).toBe(4);
});

it('shares its classes with the main entry', async () => {
  const { page } = await open('<life-view pattern="glider"></life-view>');
  await reaches(page, 0);
  const facts = await page.evaluate(`(async () => {
    const { createBoard, Pattern } = await import('/dist/browser/index.mjs');
    const view = document.querySelector('life-view');
    const wasPattern = view.space instanceof Pattern;
    view.space = createBoard({ size: 5, alive: [11, 12, 13] });
    view.step();
    return [wasPattern, view.space.alive().join(' ')];
  })()`);
  expect(facts).toEqual([true, '2,1 2,2 2,3']);
});

it('pauses off screen and out of the page, and goes on when it is back', async () => {
  const { page } = await open(
    '<life-view pattern="glider" speed="60" autoplay></life-view><p style="height: 2000px">',
  );
  await reaches(page, 2);
  await page.evaluate('scrollTo(0, 1000)');
  expect(await standsStill(page)).toBe(true);
  await page.evaluate('scrollTo(0, 0)');
  await reaches(page, (await read(page, 'view.space.generation')) + 2);
  const whileOut = await read(
    page,
    `{ const wait = () => new Promise((done) => setTimeout(done, 250));
      view.remove(); await wait(); const { generation } = view.space; await wait();
      return view.space.generation - generation }`,
  );
  expect(whileOut).toBe(0);
});

it('under reduced motion, waits to be asked', async () => {
  const { page } = await open('<life-view pattern="glider" speed="60" autoplay></life-view>', {
    reducedMotion: 'reduce',
  });
  await reaches(page, 0);
  expect(await standsStill(page)).toBe(true);
  await press(page, 'Play');
  await reaches(page, 2);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.waitForTimeout(200);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.getByRole('button', { name: 'Play' }).waitFor();
  expect(await standsStill(page)).toBe(true);
});

it('pauses a pattern that grows large', async () => {
  const { page } = await open('<life-view pattern="glider-4555" rule="B1..3/S1..4"></life-view>');
  await reaches(page, 0);
  await read(
    page,
    `{ let nearly = view.space;
      for (let next; (next = nearly.step(8)).byteLength <= 2 ** 22; ) nearly = next;
      view.space = nearly; view.play() }`,
  );
  await page.getByRole('button', { name: 'Play' }).waitFor();
  expect(await read(page, 'view.space.byteLength')).toBeGreaterThan(2 ** 22);
});

it("shows a pattern's name and comments as text", async () => {
  const markup = '<img src=x onerror="document.title = 1">';
  const { page } = await open(
    `<life-view><script type="text/plain">#N <b>A</b>\n#C ${markup} & more\n3o!</script></life-view>`,
  );
  await press(page, 'About');
  expect(await page.locator('#notes').innerText()).toBe(`<b>A</b>\n${markup} & more`);
  expect(await page.locator('img, b').count()).toBe(0);
});

it("says how many cells lay off a file's grid", async () => {
  const { page } = await open('<life-view>x = 6, y = 1, rule = B3/S23:P4,4\n6o!</life-view>');
  expect(await page.getByRole('status').innerText()).toBe('Cells off the grid, left out: 2');
  await read(page, "view.setAttribute('pattern', 'glider')");
  await page.getByRole('status').waitFor({ state: 'hidden' });
});

it.each([
  ['pattern="glidr">', /'glidr' is not in the catalogue/],
  ['src="/missing.rle">', /Cannot load \/missing.rle: status 404/],
  ['pattern="glider" src="a.rle">', /not both/],
  ['pattern="glider" rule="B9/S">', /B9/],
  ['pattern="glider" speed="fast">', /speed must be/],
  ['pattern="glider" theme="pink">', /'dark' or 'light'/],
  ['>3o$?!', /Line 1/],
  ['>', /Give a pattern/],
])('says what is wrong with <life-view %s, and recovers', async (rest, message) => {
  const { page } = await open(`<life-view ${rest}</life-view>`);
  expect(await page.getByRole('alert').innerText()).toMatch(message);
  await read(
    page,
    `{ view.getAttributeNames().forEach((name) => view.removeAttribute(name));
      view.textContent = '3o!' }`,
  );
  await page.waitForFunction(() => document.querySelector('life-view').space?.population === 3);
  expect(await page.getByRole('alert').count()).toBe(0);
});
