import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from './studio-site';

/**
 * Starts a browser and a server of the clone's files. Gives a function that opens some HTML at the
 * server's root, and lists the files that it loads. An uncaught error in a page fails its test.
 */
export function servedClone() {
  let browser, html, loaded, errors;
  const server = createServer(({ url }, response) => {
    const path = join(__dirname, '../..', new URL(url, 'http://localhost').pathname);
    if (!existsSync(path)) return response.writeHead(404).end();
    response.setHeader('content-type', /js$/.test(url) ? 'text/javascript' : 'text/html');
    if (url !== '/') loaded.push(path);
    response.end(url === '/' ? html : readFileSync(path));
  });
  beforeAll(async () => {
    await new Promise((done) => server.listen(0, '127.0.0.1', done));
    const args = ['--enable-unsafe-swiftshader'];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  beforeEach(() => void (errors = []));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(errors).toEqual([]);
  });
  afterAll(() => browser.close().finally(() => server.close()));

  return async (body: string, options = {}) => {
    [html, loaded] = [`<!doctype html><meta charset="utf-8">${body}`, []];
    const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...options });
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return { page, loaded };
  };
}
