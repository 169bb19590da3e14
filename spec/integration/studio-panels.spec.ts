// What the page says and shows stays true as the scene changes.
import { decode } from 'fast-png';
import { catalogue } from '../../lib';
import { eventually, glider, GLIDER, inNewBrowser, LIVE, useStudio } from './studio-driver';

let site, studio, page;
useStudio((opened, served) => ([studio, page, site] = [opened, opened.page, served]));

const FREE_GLIDER = 'x = 3, y = 3\nbo$2bo$3o!';
const lost = () => page.getByText('No live cell is in view');

async function goTo(generation) {
  await studio.press('j');
  await page.keyboard.type(`${generation}\n`);
  await studio.reads('Generation', generation);
}

it('drops an answer, a draft and notes that no longer hold', async () => {
  await studio.open(`#C A ship.\n${GLIDER}`);
  await studio.click('Identify');
  await studio.labelled('Identity').waitFor();
  await studio.press('n');
  await studio.labelled('Identity').waitFor({ state: 'detached' });
  await studio.press('p');
  await studio.reads('Generation', 0);
  await studio.configure({ rule: 'B36/S23' });
  await page.getByText('Its notes are about B3/S23 in 2D').waitFor();
  await studio.labelled('Shape').fill('99');
  await studio.open(GLIDER.replace('B3/', 'B36/'));
  await studio.button('Apply').waitFor({ state: 'detached' });
});

it('keeps Apply in the window, and a world through 3D and back', async () => {
  await inNewBrowser({ viewport: { width: 1280, height: 800 } }, site.address, async (tab) => {
    await tab.open(GLIDER.replace('B3/S23:T', 'B36/S23:P'), 'Mine');
    const before = await tab.board();
    await tab.labelled('Density').fill('12');
    await tab.click('3D');
    const { y, height } = await tab.button('Apply').boundingBox();
    expect(y + height).toBeLessThanOrEqual(800);
    await tab.configure({});
    await tab.configure({ dimensions: '2D' });
    await tab.equals(before);
    expect(await tab.labelled('Density').inputValue()).toBe('12');
    expect(await tab.page.locator('.name').innerText()).toBe('Mine');
  });
});

it('plays by Space after a click on Play, and takes ] with AltGr', async () => {
  await studio.open(GLIDER);
  for (const label of ['Rule', 'History']) {
    await studio.labelled(label).focus();
    await studio.click('Play');
    await page.keyboard.press('Space');
    await studio.button('Play').waitFor();
  }
  expect(await studio.labelled('Rule').inputValue()).toBe('B3/S23');
  expect(await studio.labelled('History').isChecked()).toBe(true);
  await studio.stage.dispatchEvent('keydown', { key: ']', ctrlKey: true, altKey: true });
  await page.getByText('30 frames / s').waitFor();
});

it('says when a pattern has left the view, follows it, and keeps the view on reload', async () => {
  await studio.open(FREE_GLIDER);
  await goTo(200);
  await lost().waitFor();
  await studio.reload();
  await lost().getByText('No').waitFor();
  await studio.click('Follow');
  await lost().waitFor({ state: 'detached' });
  await goTo(2 ** 30);
  const { x, y, width, height } = await studio.stage.boundingBox();
  await page.mouse.move(x + width * 0.7, y + height * 0.7);
  await page.getByText(/^\(268435\d{3}, 268435\d{3}\)$/).waitFor();
  await studio.press('r');
  await studio.reads('Generation', 0);
  await eventually(async () => {
    await page.mouse.move(0, 0);
    await page.mouse.move(...(await studio.middle()));
    expect(await page.locator('.cell code').innerText()).toBe('(1, 1)');
  });
});

it('keeps the rows of a diagram on reload, and explains an earlier one', async () => {
  await studio.open('#RLEN 1\ndimensions = 1\nrule = W30\n!');
  await studio.configure({ edges: 'Wrap', shape: '15' });
  await page.mouse.click(...(await studio.pixelOf([7], [15])));
  await goTo(5);
  await studio.reload();
  const [top, second] = [await studio.pixelOf([7, 0], [15]), await studio.pixelOf([8, 1], [15])];
  await eventually(async () =>
    expect(Math.min(...(await studio.inkAt([top, second])))).toBeGreaterThan(LIVE),
  );
  await page.mouse.move(...second);
  await page.getByText('(8) at generation 1').waitFor();
  await page.getByText('Dies.').waitFor();
  expect(await studio.labelled('States').innerText()).not.toContain('Lately alive');
});

it('films the view in its theme, and labels a picture of slices', async () => {
  await studio.open('x = 3, y = 1\n3o!');
  const { bytes } = await studio.saveAs('gif');
  const { width, height } = await studio.stage.boundingBox();
  expect([bytes.readUInt16LE(6), bytes.readUInt16LE(8)]).toEqual([width, height]);
  const corner = await page.evaluate(
    async (bytes) => {
      const pen = new OffscreenCanvas(9, 9).getContext('2d');
      pen.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return Math.min(...pen.getImageData(4, 4, 1, 1).data);
    },
    [...bytes],
  );
  expect(corner).toBeGreaterThan(200);

  await page.evaluate(() => (location.hash = 'open=glider-4d'));
  await studio.reads('Population', catalogue('glider-4d').population);
  await studio.press(...'++++');
  const { data, channels, width: across } = decode((await studio.saveAs('png')).bytes);
  const isGrey = (red, i) =>
    i % channels === 0 && red < 130 && Math.abs(data[i + 2] - red - 39) < 12;
  expect(data.slice(0, 20 * across * channels).filter(isGrey).length).toBeGreaterThan(5);
});

it('adds text as a part of the rule that is typed, and lets no answer cover its notice', async () => {
  await inNewBrowser({ viewport: { width: 780, height: 360 } }, site.address, async (tab) => {
    await tab.open(GLIDER);
    await tab.press('i');
    await tab.labelled('Identity').waitFor();
    await tab.press('o');
    await tab.page.getByPlaceholder('xq4_153').fill('xp2_7');
    await tab.labelled("Rule, if not the pattern's own").fill('B36/S23');
    await tab.click('Add to board');
    await tab.page.getByText('made for B36/S23').waitFor();
    await tab.click('Open instead');
    await tab.reads('Population', 3);
    expect(await tab.labelled('Rule').inputValue()).toBe('B36/S23');
  });
});

it('opens the cells of a link whose view is cut off', async () => {
  await studio.open(GLIDER);
  await studio.press('l');
  await studio.button('Copy').click();
  await page.getByText('Copied the link').waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await studio.press('c');
  await studio.paste(link.slice(0, -30));
  await page.getByText('The end of the link is missing').waitFor();
  await studio.equals(glider);
});

it('opens a pattern once its table is pasted, and knows the table after a reload', async () => {
  const table =
    '@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@NAMES\n2 Stone';
  const pattern = 'x = 2, y = 1, rule = Still\n2B!';
  await studio.paste(pattern);
  await page.getByText("no table 'Still.rule' is known here").waitFor();
  await studio.paste(table);
  await studio.button('State 2: Stone').waitFor();
  await studio.reads('Population', 2);
  await studio.open(GLIDER);
  await studio.reload();
  await studio.open(pattern);
  await studio.reads('Population', 2);
});
