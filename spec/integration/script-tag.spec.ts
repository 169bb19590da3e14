import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from './studio-site';

const PAGE = `<script type="module">
  import { Board, catalogue, createBoard, toSet } from './index.mjs';
  import { renderPng } from './render.mjs';
  const board = createBoard({ size: 300, pattern: 'r-pentomino' }).step(100);
  const facts = [board instanceof Board, toSet(board).size, catalogue('acorn').step(5206).population];
  document.title = [...facts, renderPng(board).length > 100].join(' ');
</script>`;

it('loads from a script tag, with no bundler and no import map', async () => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    await page.route('http://localhost/**', (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: PAGE });
      const body = readFileSync(join(__dirname, '../../dist/browser', pathname));
      return route.fulfill({ contentType: 'text/javascript', body });
    });
    await page.goto('http://localhost/');
    expect(await page.title()).toBe('true 121 633 true');
  } finally {
    await browser.close();
  }
});
