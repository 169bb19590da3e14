// Nothing that a user makes is lost: across tabs, reloads, saves and versions.
import { catalogue, parsePattern } from '../../lib';
import old from '../studio/samples/0.1.0.json';
import { EMPTY, eventually, glider, GLIDER, inNewBrowser, useStudio } from './studio-driver';

let site, studio, page;
useStudio((opened, served) => ([studio, page, site] = [opened, opened.page, served]));

const linkTo = (text) => `${site.address}#open=${encodeURIComponent(text)}`;

async function reopen(tab, name) {
  await tab.page.getByRole('navigation').getByRole('button', { name: 'File' }).click();
  await tab.page.getByRole('menuitem', { name }).click();
}

describe('scenes', () => {
  beforeEach(() => studio.open(EMPTY));

  it('starts a new tab from the latest drawing, whichever tab was opened last', async () => {
    await studio.dot([1, 1]);
    await (await studio.newTab()).page.close();
    await studio.dot([2, 2]);
    const later = await studio.newTab();
    await later.reads('Population', 2);
    await later.page.close();
  });

  it('gives a duplicated tab and its original a scene each', async () => {
    await studio.dot([1, 1]);
    const twin = await studio.newTab(site.address, { duplicate: true });
    await twin.dot([2, 2]);
    await studio.reload();
    await studio.reads('Population', 1);
    await studio.dot([3, 3]);
    await twin.reload();
    await twin.holds([
      [1, 1],
      [2, 2],
    ]);
    await twin.page.close();
  });

  it("keeps a tab's scene however many others come after it", async () => {
    await studio.dot([1, 1]);
    const other = await studio.newTab(linkTo(GLIDER));
    for (let tabs = 0; tabs < 12; tabs++) {
      // With no session it is a new tab to the studio, and is quicker to open than one.
      await other.page.addInitScript(() => sessionStorage.clear());
      await other.reload();
      await other.press('n');
      await other.reads('Generation', tabs + 1);
    }
    await other.page.close();
    await studio.reload();
    await studio.holds([[1, 1]]);
  });

  it('lists a drawing in the File menu after a link in a new tab', async () => {
    await studio.open(EMPTY, 'Sketch');
    await studio.dot([4, 4]);
    const other = await studio.newTab(linkTo('gosper-gun'));
    await other.reload();
    await other.reads('Population', 36);
    await reopen(other, 'Sketch');
    await other.holds([[4, 4]]);
    await other.press('Control+Z');
    await other.reads('Population', 36);
    await other.page.close();
  });

  it('lists each drawing that is left, once, until it is deleted, and nothing else', async () => {
    await inNewBrowser({}, linkTo(`#N Sketch\n${EMPTY}`), async (tab) => {
      const lists = async (...names) => {
        await tab.menu('File', 'All scenes…');
        const rows = tab.page.getByRole('dialog').getByRole('button', { name: 'cell' });
        await eventually(async () =>
          expect(await rows.allInnerTexts()).toEqual(
            names.map((name) => expect.stringMatching(name)),
          ),
        );
      };
      await tab.dot([1, 1]);
      await tab.reload();
      await tab.dot([2, 2]);
      await tab.press('c', 'x', 'x', 'c');
      await tab.reads('Population', 0);
      await tab.dot([3, 3]);
      await tab.pasteInstead(GLIDER);
      await lists(/Untitled\s+1 cell/, /Sketch\s+2 cells/);
      tab.page.once('dialog', (question) => question.accept());
      await tab.click('Delete');
      await tab.page.getByText('Sketch').waitFor({ state: 'detached' });
      await tab.page.reload();
      await lists(/Untitled\s+1 cell/);
    });
  });
});

describe('what version 0.1.0 left', () => {
  const scenes = [
    ['Old unbounded', 'unbounded', parsePattern('bo$2bo$3o!').step(3)],
    ["Bays' glider", 'voxels', catalogue('glider-4555').step(1)],
    ['Old torus', 'torus', parsePattern(GLIDER).step(2)],
  ];
  const shows = (tab, wanted) =>
    eventually(async () => {
      const shown = await tab.pattern();
      expect([shown.generation, shown.equals(wanted)]).toEqual([wanted.generation, true]);
    });

  it('opens its links', async () => {
    for (const [, link, wanted] of scenes) {
      await page.evaluate((hash) => (location.hash = hash), old.links[link]);
      await shows(studio, wanted);
    }
  });

  it('opens its latest scene with its view and Reset point, and lists the others', async () => {
    const origins = [{ origin: new URL(site.address).origin, ...old.storage }];
    await inNewBrowser({ storageState: { cookies: [], origins } }, site.address, async (tab) => {
      await tab.equals(glider.step(2));
      expect(await tab.labelled('Speed').inputValue()).toBe('5');
      await tab.press('r');
      await tab.equals(glider);
      for (const [name, , wanted] of scenes.slice(0, 2)) {
        await reopen(tab, name);
        await shows(tab, wanted);
      }
    });
  });
});

describe('saving', () => {
  beforeEach(() => studio.open(GLIDER));
  afterEach(() => page.keyboard.press('Escape'));
  const saved = async () => (await studio.download(() => studio.press('Control+S'))).name;

  async function asksForName() {
    await studio.press('Control+S');
    const name = await studio.labelled('Name').inputValue();
    await studio.click('Close');
    return name;
  }

  it('never takes an export for the file to save', async () => {
    await studio.saveAs('vox', 'mesh');
    await page.getByText('Exported mesh.vox').waitFor();
    expect(await asksForName()).toBe('mesh');
    await studio.saveAs('rle', 'mine');
    await studio.saveAs('png', 'still');
    expect(await saved()).toBe('mine.rle');
  });

  it('asks for a name after Clear or a paste, and knows it again after undo', async () => {
    await studio.press('c');
    await studio.saveAs('rle', 'mine');
    for (const replace of [() => studio.press('c'), () => studio.pasteInstead('3o!')]) {
      await replace();
      // It always asks, but the name that it offers follows the scene a moment later.
      await eventually(async () => expect(await asksForName()).toBe('Untitled'));
      await studio.press('Control+Z');
      expect(await saved()).toBe('mine.rle');
    }
  });

  it('remembers the typed name, through a reload too', async () => {
    await studio.saveAs('mc', 'mine.mc');
    await studio.reload();
    await studio.press('Control+Shift+S');
    expect(await studio.labelled('Name').inputValue()).toBe('mine');
    await studio.click('Close');
    expect(await saved()).toBe('mine.mc');
  });

  it('shows a slow save, can cancel it, and keeps a stroke that is drawn meanwhile', async () => {
    await inNewBrowser({}, linkTo(EMPTY), async (tab) => {
      // A worker that never gets this request is as slow as can be, and costs nothing.
      await tab.page.evaluate(() => {
        const { postMessage } = Worker.prototype;
        const stuck = new Set();
        Worker.prototype.postMessage = function (request) {
          window.listed ||= request.name === 'scenes';
          if (request.name === 'startFilm') stuck.add(this);
          if (!stuck.has(this)) postMessage.call(this, request);
        };
      });
      await tab.startSaving('gif');
      await tab.page.getByRole('progressbar').waitFor();
      await tab.click('Cancel');
      await tab.page.getByRole('progressbar').waitFor({ state: 'detached' });
      expect((await tab.saveAs('rle', 'after')).name).toBe('after.rle');

      await tab.startSaving('gif');
      await tab.page.mouse.click(...(await tab.middle()));
      await tab.reads('Population', 1);
      // The list is asked for after the stroke is stored.
      await tab.menu('File', 'All scenes…');
      await tab.page.waitForFunction(() => window.listed);
      const asked = tab.page.waitForEvent('dialog').then((question) => question.accept());
      await Promise.all([asked, tab.page.reload()]);
      await tab.reads('Population', 1);
    });
  });
});
