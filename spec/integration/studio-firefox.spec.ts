// Playwright drives only its own build of Firefox, so Debian's is driven by Puppeteer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { launch } from 'puppeteer-core';
import { serveStudio } from '../../lib/cli/studio-server';
import { eventually } from './studio-driver';
import { findProgram } from './studio-site';

let screen, site, browser, page;
const errors = [];

beforeAll(async () => {
  // Even with no window, Firefox finds WebGL only through an X server.
  screen = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp']);
  const [display] = await once(screen.stdout, 'data');
  site = await serveStudio(join(__dirname, '../../dist/studio'), 0);
  browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('firefox-esr'),
    env: { ...process.env, DISPLAY: `:${Number(display)}` },
    extraPrefsFirefox: { 'webgl.force-enabled': true, 'ui.systemUsesDarkTheme': 0 },
  });
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
});

afterAll(async () => {
  await browser?.close();
  site?.server.close();
  screen?.kill();
});

const reads = (label, text) =>
  eventually(async () =>
    expect(await page.$eval(`[aria-label="${label}"]`, (each) => each.textContent)).toMatch(text),
  );

async function press(...chords) {
  await page.focus('.stage');
  for (const chord of chords) {
    const [key, held] = chord.split('+').reverse();
    if (held) await page.keyboard.down(held);
    await page.keyboard.press(key);
    if (held) await page.keyboard.up(held);
  }
}

/** Only cells are strongly coloured. */
const showsCells = () =>
  eventually(async () => {
    const { data, channels } = decode(await (await page.$('.stage')).screenshot());
    const blue = data.filter((red, i) => i % channels === 0 && data[i + 2] - red > 100);
    expect(blue.length).toBeGreaterThan(300);
  });

it('builds, runs, identifies, paints and keeps a scene in Firefox', async () => {
  await page.goto(`${site.address}#open=glider`);
  await reads('Population', /^5$/);
  await showsCells();

  await press('Control+a');
  await page.waitForSelector('[aria-label=Selection]');
  await press('Control+c');
  await page.waitForSelector('::-p-text(Copied the selection)');
  await press('Control+v');
  await page.waitForSelector('[aria-label=Part]');
  await press(...Array(8).fill('ArrowRight'), 'Enter');
  await reads('Population', /^10$/);

  await press('n', 'n', 'n', 'n', 'i');
  await reads('Identity', /spaceship, period 4/);
  await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await page.reload();
  await reads('Generation', /^4$/);
  await reads('Population', /^10$/);

  await page.evaluate(() => (location.hash = 'open=glider-5766'));
  await page.waitForSelector('[aria-label=Cut]');
  await showsCells();
  expect(errors).toEqual([]);
});
