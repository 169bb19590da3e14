import { isIP } from 'node:net';
import { LifeError } from '../errors';

const ESCAPES = 'In a Redis password, write / as %2F, ? as %3F, # as %23 and % as %25';

/** Messages name the host alone, because an address may hold a password. */
export async function connect(address: string, { reconnect }: { reconnect: boolean }) {
  const url = urlOf(address);
  const [bullmq, { default: Redis }] = await Promise.all([
    import('bullmq'),
    import('ioredis'),
  ]).catch((cause) => {
    throw new LifeError('A queue needs two more packages: npm install bullmq ioredis', { cause });
  });
  // A server that hosts many names must be told which one is meant.
  const isNamedTls = url.protocol === 'rediss:' && !isIP(url.hostname.replace(/^\[|\]$/g, ''));
  let reached = false;
  const connection = new Redis(url.href, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 0,
    retryStrategy: () => (reconnect && reached ? 1000 : null),
    ...(isNamedTls && { tls: { servername: url.hostname } }),
  });
  let reason: Error | undefined;
  connection.on('error', (error) => (reason ??= error));
  try {
    await connection.connect();
    await connection.ping();
  } catch (error) {
    connection.disconnect();
    const { message, code } = (reason ?? error) as NodeJS.ErrnoException;
    const hint = /^WRONGPASS/.test(message) && url.password.includes('%') ? ` ${ESCAPES}` : '';
    throw new LifeError(`Cannot use Redis at ${url.host}: ${message || code}${hint}`);
  }
  reached = true;
  return { bullmq, connection, host: url.host };
}

function urlOf(address: string): URL {
  const text = /^\w+:\/\//.test(address) ? address : `redis://${address}`;
  // Left to the URL's parser, part of such a password would be taken for the host.
  if (!isEscaped(/\/\/(.*)@/s.exec(text)?.[1] ?? '')) throw new LifeError(ESCAPES);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const hasHost = url && /^rediss?:$/.test(url.protocol) && /\D/.test(url.hostname);
  if (hasHost && /^\/?\d*$/.test(url.pathname)) return url;
  throw new LifeError('A Redis address looks like host:port or redis://:password@host:port');
}

function isEscaped(credentials: string): boolean {
  try {
    decodeURIComponent(credentials);
    return !/[/?#]/.test(credentials);
  } catch {
    return false;
  }
}
