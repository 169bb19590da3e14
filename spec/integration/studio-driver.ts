// Works the studio in Chromium as a person would, with the mouse, the keys and the clipboard.
import { readFileSync } from 'node:fs';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { type Board, parsePattern } from '../../lib';
import { homeCamera, toScreen } from '../../studio/model/camera';
import { flatSlices, squareOf } from '../../studio/model/slices';
import { launchStudio } from './studio-site';

export const SHAPE = [12, 10];
export const EMPTY = 'x = 0, y = 0, rule = B3/S23:T12,10\n!';
export const GLIDER = 'x = 3, y = 3, rule = B3/S23:T12,10\nbo$2bo$3o!';
export const glider = parsePattern(GLIDER).toBoard();
/** Ink above this is a live cell's. */
export const LIVE = 300;

let site: Awaited<ReturnType<typeof launchStudio>>;

/** One browser and one page for a whole spec file, handed to `take` before its first test. */
export function useStudio(take: (studio: Studio, served: typeof site) => void): void {
  let studio: Studio;
  beforeAll(async () => {
    site = await launchStudio();
    studio = await new Studio(await site.newPage()).visit(site.address);
    take(studio, site);
  });
  afterEach(() => expect(studio.errors).toEqual([]));
  afterAll(() => site?.stop());
}

export async function inNewBrowser(
  options: BrowserContextOptions,
  url: string,
  job: (other: Studio) => Promise<void>,
) {
  const other = await new Studio(await site.newPage(options)).visit(url);
  await job(other);
  expect(other.errors).toEqual([]);
  await other.page.context().close();
}

/** Retries until the expectations hold, as the page answers a moment after each action. */
export async function eventually(expectations: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + 15_000; ; await new Promise((done) => setTimeout(done, 40))) {
    try {
      return void (await expectations());
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Studio {
  readonly errors: string[] = [];
  readonly requests: string[] = [];

  constructor(readonly page: Page) {
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('request', (request) => this.requests.push(request.url()));
  }

  async visit(url: string) {
    await this.page.goto(url);
    await this.stage.waitFor();
    return this;
  }

  /** Another tab of this browser. A duplicate starts with a copy of this one's session storage. */
  async newTab(url = site.address, { duplicate = false } = {}) {
    const page = await this.page.context().newPage();
    const session = duplicate ? await this.page.evaluate(() => ({ ...sessionStorage })) : {};
    await page.addInitScript((session) => {
      if (sessionStorage.length === 0) Object.assign(sessionStorage, session);
    }, session);
    return new Studio(page).visit(url);
  }

  /** Waits until the page would let the user leave, as it does once every stroke is stored. */
  stored = () =>
    this.page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));

  async reload() {
    await this.stored();
    await this.page.reload();
  }

  /** Clicks a cell of a board of the usual shape, which must be empty. */
  async dot(cell: number[]) {
    const population = await this.figure('Population');
    await this.page.mouse.click(...(await this.pixelOf(cell, SHAPE)));
    await this.reads('Population', population + 1);
    await this.stored();
  }

  get stage() {
    return this.page.getByRole('application');
  }

  labelled = (label: string) => this.page.getByLabel(label, { exact: true });
  button = (name: string) => this.page.getByRole('button', { name, exact: true }).last();
  click = (name: string) => this.button(name).click();
  figure = async (label: string) =>
    Number((await this.labelled(label).innerText()).replaceAll(',', ''));
  reads = (label: string, value: number) =>
    eventually(async () => expect(await this.figure(label)).toBe(value));

  async press(...keys: string[]) {
    await this.stage.focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async menu(title: string, item: string) {
    await this.page.getByRole('navigation').getByRole('button', { name: title }).click();
    await this.page.getByRole('menu').getByText(item, { exact: true }).click();
  }

  async paste(text: string) {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press('Control+V');
  }

  /** Opens text in place of the board, by way of the part that a paste makes of it. */
  async pasteInstead(text: string) {
    await this.paste(text);
    await this.click('Open instead');
  }

  /** Follows a link to a pattern, and waits for it to arrive. */
  async open(text: string, name = `Pattern ${++opened}`) {
    await this.page.evaluate(
      (data) => (location.hash = `open=${encodeURIComponent(data)}`),
      text.replace(/^(#RLEN.*\n)?/, `$1#N ${name}\n`),
    );
    await this.page.getByRole('banner').getByText(name).waitFor({ state: 'attached' });
  }

  async configure({ dimensions, shape, edges, rule }: Record<string, string | undefined>) {
    if (dimensions) await this.click(dimensions);
    if (edges) await this.labelled('Edges').selectOption({ label: edges });
    if (shape) await this.labelled('Shape').fill(shape);
    if (rule) await this.labelled('Rule').fill(rule);
    await this.click('Apply');
    await this.button('Apply').waitFor({ state: 'detached' });
  }

  saveAs = (format: string, name?: string) => this.download(() => this.startSaving(format, name));

  async startSaving(format: string, name?: string) {
    await this.press('Control+Shift+S');
    if (name) await this.labelled('Name').fill(name);
    const option = this.page.getByRole('option', { name: `(.${format})` });
    await option.waitFor({ state: 'attached' });
    await this.labelled('Format').selectOption({ label: (await option.textContent())! });
    await this.click('Save');
  }

  async download(cause: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), cause()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /** The world, as Ctrl+C copies it. */
  async pattern() {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.press('Control+C');
    let text = '';
    await eventually(async () =>
      expect((text = await this.page.evaluate(() => navigator.clipboard.readText()))).not.toBe(''),
    );
    return parsePattern(text);
  }

  board = async () => (await this.pattern()).toBoard();
  holds = (cells: number[][]) =>
    eventually(async () => expect(cellsOf(await this.board())).toEqual(cells));
  equals = (board: Board) =>
    eventually(async () => expect((await this.board()).equals(board)).toBe(true));

  /** Where a cell of a board of this shape is on the page, while the view is fitted. */
  async pixelOf(cell: number[], shape: number[]): Promise<[number, number]> {
    const { x, y, width, height } = (await this.stage.boundingBox())!;
    const camera = homeCamera({ origin: shape.map(() => 0), shape }, [width, height]);
    const [across, down = 0] = shape.length > 2 ? squareOf(flatSlices(shape), cell) : cell;
    const [left, top] = toScreen(camera, [width, height], [across + 0.5, down + 0.5]);
    return [x + left, y + top];
  }

  async middle(): Promise<[number, number]> {
    const { x, y, width, height } = (await this.stage.boundingBox())!;
    return [x + width / 2, y + height / 2];
  }

  /** One jump from end to end: the fastest stroke there is. */
  async drag(
    from: [number, number],
    to: [number, number],
    button: 'left' | 'right' | 'middle' = 'left',
  ) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
  }

  /** How far from white the screen is at each pixel: 0 for a dead cell in the light theme. */
  async inkAt(pixels: [number, number][]): Promise<number[]> {
    const png = (await this.page.screenshot()).toString('base64');
    return this.page.evaluate(
      async ([png, pixels]) => {
        const image = await createImageBitmap(
          new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]),
        );
        const pen = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
        pen.drawImage(image, 0, 0);
        return pixels.map(([x, y]) =>
          pen.getImageData(x, y, 1, 1).data.reduce((ink, level) => ink + 255 - level, 0),
        );
      },
      [png, pixels] as const,
    );
  }
}

let opened = 0;

export const cellsOf = (board: Board): number[][] =>
  [...board.cells()].flatMap((state, index) => (state ? [board.toCoord(index)] : []));
