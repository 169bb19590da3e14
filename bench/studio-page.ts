import type { Page } from 'playwright-core';
import { findChromium, launchStudio } from '../spec/integration/studio-site';
import { heading, report } from './measure';

interface Busy {
  readonly shape: readonly number[];
  readonly rule: string;
}

/** What the probe notes in the page, in milliseconds. */
interface Probe {
  work: number;
  frames: number;
  answers: number[];
}
declare const probe: Probe;

const TOO_LARGE: Busy = { shape: [8192, 8192], rule: 'R5,C0,M1,S34..58,B34..45,NM' };
const [FRAMES, CLICKS] = [20, 20];

/** Times the page's painting, and its handling of each scene and each press. */
function installProbe(): void {
  const probe: Probe = { work: 0, frames: 0, answers: [] };
  const { requestAnimationFrame: request, Worker: PlainWorker } = window;
  // With no GPU, shaders would run on the same cores and hold the page up. Uploads still happen.
  Object.assign(WebGL2RenderingContext.prototype, { drawArrays() {}, drawElements() {} });
  let began = 0;
  Object.assign(window, {
    probe,
    requestAnimationFrame: (paint: FrameRequestCallback) =>
      request((time) => {
        began = performance.now();
        paint(time);
        probe.work += performance.now() - began;
      }),
    Worker: class extends PlainWorker {
      constructor(url: URL, options: WorkerOptions) {
        super(url, options);
        this.addEventListener('message', () => (began = performance.now()));
        // Added after the studio's own listener, this runs once that and its renders are done.
        queueMicrotask(() =>
          this.addEventListener(
            'message',
            ({ data }: MessageEvent<{ value?: { frame?: unknown } }>) => {
              probe.work += performance.now() - began;
              if (data.value?.frame) probe.frames++;
            },
          ),
        );
      }
    },
  });
  addEventListener('pointerdown', (event) =>
    probe.answers.push(performance.now() - event.timeStamp),
  );
}

async function play(page: Page, { shape, rule }: Busy): Promise<void> {
  const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
  await click('Clear');
  await click(`${shape.length}D`);
  await page.getByLabel('Shape').fill(shape.join('x'));
  await page.getByLabel('Rule', { exact: true }).fill(rule);
  await click('Apply');
  await click('Fill');
  await page.getByRole('banner').getByText('Soup').waitFor();
  await page.getByLabel('Speed').fill('8');
  await click('Play');
  await page.evaluate(() => void Object.assign(probe, { work: 0, frames: 0, answers: [] }));
}

export async function inChromium(boards: readonly Busy[]): Promise<void> {
  heading("The page's share, in Chromium: the panel and the upload, with no rasterising");
  if (!findChromium()) return report('Skipped', 'chromium is not on the PATH');
  const site = await launchStudio();
  try {
    const page = await site.newPage();
    page.setDefaultTimeout(300_000);
    await page.addInitScript(installProbe);
    await page.goto(site.address);
    for (const board of boards) {
      await play(page, board);
      await page.waitForFunction((frames) => probe.frames >= frames, FRAMES, { polling: 200 });
      const mean = await page.evaluate(() => probe.work / probe.frames);
      report(board.shape.join('×'), `mean of ${FRAMES} frames`, mean, { atMost: 16 }, ' ms');
    }
    await play(page, TOO_LARGE);
    for (let zoom = 0; zoom < 4; zoom++) await page.keyboard.press('+');
    for (let click = 0; click < CLICKS; click++)
      await page.mouse.click(200 + 5 * click, 200, { delay: 100 });
    const worst = await page.evaluate(() => Math.max(...probe.answers));
    report(
      `Drawing on ${TOO_LARGE.shape.join('×')} under Bosco's rule`,
      `slowest of ${CLICKS} presses`,
      worst,
      { atMost: 50 },
      ' ms',
    );
  } finally {
    await site.stop();
  }
}
