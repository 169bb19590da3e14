import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { createBoard } from '../../lib';
import { serveStudio } from '../../lib/cli/studio-server';
import { findProgram } from './studio-site';

const ROOT = join(__dirname, '../..');

describe('in Node, on the SwiftShader that comes with Chromium', () => {
  const files = execFileSync('dpkg', ['-L', 'chromium-common'], { encoding: 'utf8' }).split('\n');
  const env = {
    ...process.env,
    VK_ICD_FILENAMES: files.find((file) => file.endsWith('vk_swiftshader_icd.json')),
  };

  it.each([
    ['equals the oracle for every family of rules, shape and edge', 'oracle'],
    ['takes several generations a dispatch across any edge that allows it', 'deepRounds'],
    ['equals the CPU on boards of many workgroups', 'largerBoards'],
    ['yields every k-th board', 'generator'],
    ['names each failure, and recovers from a lost device', 'failures'],
    ['says so when there is no adapter', 'noAdapter'],
  ])('%s, and lets the process end', (_, check) => {
    const args = ['-r', 'ts-node/register/transpile-only', join(__dirname, 'gpu-checks.ts'), check];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, {
      cwd: ROOT,
      env,
      encoding: 'utf8',
      timeout: 200_000,
    });
    expect(status === 0 ? stdout : `${status}: ${stderr}`).toBe('passed\n');
  });
});

it('runs in Chromium, from a bundle of the built package', async () => {
  const options = { shape: [70, 33, 21], rule: 'B4..7/S4..8', random: { seed: 1, density: 0.2 } };
  const folder = mkdtempSync(join(tmpdir(), 'gpu-'));
  const built = (entry) => JSON.stringify(join(ROOT, 'dist', entry));
  writeFileSync(join(folder, 'index.html'), '<script type="module" src="bundle.js"></script>');
  writeFileSync(
    join(folder, 'page.js'),
    `import { createBoard } from ${built('browser/index.mjs')}; import { stepOnGpu } from ${built('browser/gpu.mjs')};
     globalThis.cells = stepOnGpu(createBoard(${JSON.stringify(options)}), 5).then((board) => board.cells().join(''));`,
  );
  execFileSync(
    join(ROOT, 'node_modules/.bin/rolldown'),
    ['page.js', '--platform', 'browser', '--file', 'bundle.js'],
    { cwd: folder },
  );
  const { server, address } = await serveStudio(folder, 0);
  const browser = await chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-quic', '--enable-unsafe-webgpu'],
  });
  try {
    const page = await browser.newPage();
    await page.goto(address);
    expect(await page.evaluate('cells')).toBe(createBoard(options).step(5).cells().join(''));
  } finally {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
});
