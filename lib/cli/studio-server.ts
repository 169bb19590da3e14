import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, extname, join, sep } from 'node:path';
import { LifeError } from '../errors';

const LOOPBACK = '127.0.0.1';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.rlen': 'text/plain; charset=utf-8',
  '.svg': 'image/svg+xml',
};

const HEADERS = {
  // These two isolate the page, which lets the engine's threads share memory.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  // The page reaches nothing but this server.
  'Content-Security-Policy':
    "default-src 'self' blob: data:; script-src 'self' blob: 'wasm-unsafe-eval'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

/** The package's dist/studio, whether this file runs from the sources or from a bundle. */
export function builtStudio(from = __dirname): string {
  if (existsSync(join(from, 'package.json')) || from === dirname(from))
    return join(from, 'dist', 'studio');
  return builtStudio(dirname(from));
}

/**
 * Reads the folder once and answers from memory, so that no request ever names a file on disk. The
 * address opens the pattern `opening`, which is served under a name that only the address tells.
 */
export async function serveStudio(
  folder: string,
  port: number,
  opening?: Uint8Array,
): Promise<{ server: Server; address: string }> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new LifeError(`The studio has not been built into ${folder}; run npm run build`);
  }
  const files = new Map<string, Uint8Array>(
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => TYPES[extname(name)])
      .map((name) => [`/${name.replaceAll(sep, '/')}`, readFileSync(join(folder, name))]),
  );
  const secret = `${randomUUID()}.rlen`;
  if (opening) files.set(`/${secret}`, opening);
  const server = createServer(({ method, url = '' }, response) => {
    const path = url.split('?')[0].replace(/^\/$/, '/index.html');
    const file = files.get(path);
    if (method !== 'GET' && method !== 'HEAD')
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    else if (!file) response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    else response.writeHead(200, { ...HEADERS, 'Content-Type': TYPES[extname(path)] }).end(file);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw new LifeError(`Cannot serve on port ${port}: ${reason}; choose another with --port`);
  });
  const home = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  return { server, address: opening ? `${home}#fetch=${secret}` : home };
}
