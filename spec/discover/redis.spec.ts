import { once } from 'node:events';
import { createServer } from 'node:tls';
import { connect } from '../../lib/discover/redis';

const refusal = (address) => connect(address, { reconnect: false }).catch(({ message }) => message);

let server, port, names;

beforeEach(async () => {
  names = [];
  server = createServer({ SNICallback: (name, done) => done(new Error(`${names.push(name)}`)) });
  await once(server.listen(0, 'localhost'), 'listening');
  ({ port } = server.address());
});

afterEach(() => once(server.close(), 'close'));

test('TLS names the host that it wants', async () => {
  expect(await refusal(`rediss://localhost:${port}`)).toMatch(/^Cannot use Redis at localhost/);
  expect(names).toEqual(['localhost']);
});

test.each(['se/cret', 'se%cret', 'se#cret', 'se?cret', 'secret%ff'])(
  'the password %s is refused with the way to write it, and is not shown',
  async (password) => {
    const message = await refusal(`rediss://:${password}@localhost:${port}`);
    expect(message).toMatch(/write \/ as %2F.* % as %25/);
    expect(message).not.toMatch(/cret/);
  },
);

test('a path that is no database is refused', async () => {
  expect(await refusal(`rediss://localhost:${port}/life`)).toMatch(/looks like host:port/);
});
