import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parsePattern } from '../../lib';
import { glider, GLIDER, Studio } from './studio-driver';
import { launchStudio } from './studio-site';

let site, studio;
beforeAll(async () => {
  // Browsers trust loopback as they do HTTPS, so the same server gets another name.
  site = await launchStudio([
    '--host-resolver-rules=MAP studio.test 127.0.0.1',
    '--no-proxy-server',
  ]);
  studio = await new Studio(await site.newPage()).visit(
    site.address.replace('127.0.0.1', 'studio.test'),
  );
});
afterAll(() => site?.stop());

it('copies the pattern and a link over plain HTTP', async () => {
  expect(await studio.page.evaluate(() => isSecureContext)).toBe(false);
  const trusted = await studio.newTab(site.address);
  const copied = async (notice) => {
    await studio.page.getByText(notice).waitFor();
    return trusted.page.evaluate(() => navigator.clipboard.readText());
  };
  await studio.open(GLIDER);
  await studio.press('Control+C');
  expect(
    parsePattern(await copied('Copied the pattern'))
      .toBoard()
      .equals(glider),
  ).toBe(true);
  await studio.click('Share a link…');
  await studio.click('Copy');
  expect(await copied('Copied the link')).toMatch(/^http:\/\/studio.test:\d+\/#board=/);
  expect(studio.errors).toEqual([]);
});

it('makes no link that is longer than Firefox opens', async () => {
  // This soup's link would have about 1.4 million characters.
  await studio.open('x = 0, y = 0, rule = B3/S23:T2600,2600\n!');
  await studio.press('x', 'l');
  await studio.page.getByRole('dialog').getByText('too large for a link').waitFor();
  expect(await studio.labelled('Link').inputValue()).toBe('');
});

it("ships the licences of the page's libraries and of its workers'", () => {
  const licences = readFileSync(join(site.folder, 'studio/licenses.md'), 'utf8');
  const inWorkers = [
    'fast-png',
    'fflate',
    'gifenc',
    'idb-keyval',
    'immutable',
    'iobuffer',
    'pure-rand',
  ];
  for (const name of ['preact', 'three', ...inWorkers]) expect(licences).toContain(`## ${name} `);
});
