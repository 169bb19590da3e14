import { cpSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type BrowserContextOptions, chromium } from 'playwright-core';
import { serveStudio } from '../../lib/cli/studio-server';

const ROOT = join(__dirname, '../..');

export const findProgram = (name: string): string | undefined =>
  process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));

export const findChromium = () => findProgram('chromium');

/** Copies the built studio to `folder`/studio, serves it, and starts a browser. */
export async function launchStudio(flags: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'studio-'));
  const built = join(folder, 'studio');
  cpSync(join(ROOT, 'dist/studio'), built, { recursive: true });
  const { server, address } = await serveStudio(built, 0);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-quic', '--enable-unsafe-swiftshader', ...flags],
  });
  return {
    address,
    folder,
    /** A newcomer's browser. It asks for less motion, so the studio starts paused. */
    async newPage(options: BrowserContextOptions = {}) {
      const context = await browser.newContext({
        viewport: { width: 860, height: 560 },
        reducedMotion: 'reduce',
        permissions: ['clipboard-read', 'clipboard-write'],
        ...options,
      });
      return context.newPage();
    },
    async stop() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
