import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { builtStudio, serveStudio } from '../../lib/cli/studio-server';

const outer = mkdtempSync(join(tmpdir(), 'studio-server-'));
const folder = join(outer, 'studio');
let server, address;

beforeAll(async () => {
  mkdirSync(join(folder, 'assets'), { recursive: true });
  writeFileSync(join(folder, 'index.html'), 'page');
  writeFileSync(join(folder, 'assets', 'main.js'), 'script');
  writeFileSync(join(outer, 'other.js'), 'not the studio');
  ({ server, address } = await serveStudio(folder, 0));
});
afterAll(() => {
  server.close();
  rmSync(outer, { recursive: true });
});

/** Unlike fetch, this sends the path just as it is written. */
const ask = (path, method = 'GET') =>
  new Promise((resolve, reject) => {
    request(address, { path, method, agent: false }, async (response) =>
      resolve({
        status: response.statusCode,
        headers: response.headers,
        body: await text(response),
      }),
    )
      .on('error', reject)
      .end();
  });

it('serves the studio on loopback, isolated', async () => {
  expect(server.address().address).toBe('127.0.0.1');
  expect(await ask('/?from=mail')).toMatchObject({
    body: 'page',
    headers: {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    },
  });
  expect(await ask('/assets/main.js')).toMatchObject({
    body: 'script',
    headers: { 'content-type': 'text/javascript; charset=utf-8' },
  });
});

it.each([
  '/../other.js',
  '/%2e%2e/other.js',
  '/assets/../../other.js',
  '/..\\other.js',
  '/assets',
  '/%',
  join(outer, 'other.js'),
])('gives out nothing for %s', async (path) =>
  expect(await ask(path)).toMatchObject({ status: 404, body: 'Not found\n' }),
);

it('gives out the pattern to open only under the name in its address', async () => {
  const other = await serveStudio(folder, 0, Buffer.from('o!'));
  const [home, name] = other.address.split('#fetch=');
  const body = await (await fetch(home + name)).text();
  other.server.close();
  expect(body).toBe('o!');
  expect(await ask(`/${name}`)).toMatchObject({ status: 404 });
});

it('takes nothing in', async () => expect(await ask('/', 'PUT')).toMatchObject({ status: 405 }));

it('says when the port is taken, or the studio is not built', async () => {
  await expect(serveStudio(folder, server.address().port)).rejects.toThrow(/in use.*--port/);
  await expect(serveStudio(outer, 0)).rejects.toThrow('npm run build');
});

it("finds the package's build", () =>
  expect(builtStudio()).toBe(join(__dirname, '../../dist/studio')));
