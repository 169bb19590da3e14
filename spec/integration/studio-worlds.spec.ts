import { catalogue, createBoard, parsePattern } from '../../lib';
import { exportCells } from '../../lib/formats/exports';
import {
  cellsOf,
  EMPTY,
  eventually,
  glider,
  GLIDER,
  inNewBrowser,
  LIVE,
  useStudio,
} from './studio-driver';

let studio, page;
useStudio((opened) => ([studio, page] = [opened, opened.page]));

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
    await studio.click('Draw');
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
      const cells = [...read.coords()].map((at, i) => at - read.bounds.min[i % 2]);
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

  it('says so when a link names a file that the site does not have', async () => {
    await studio.page.evaluate(() => (location.hash = 'fetch=gone.rle'));
    await studio.page.getByText('the server has no gone.rle').waitFor();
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
    await studio.pasteInstead('2o$2o!');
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
    await studio.reload();
    await isSame(studio);

    await studio.click('Share a link…');
    await studio.click('Copy');
    await page.getByText('Copied the link').waitFor();
    await inNewBrowser({}, await page.evaluate(() => navigator.clipboard.readText()), isSame);
    await studio.click('Reset');
    await studio.equals(start);
  });
});
