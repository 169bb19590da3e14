import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue } from 'bullmq';
import { bin } from '../../package.json';

const COMMAND = resolve(__dirname, '../..', bin['game-of-life-n']);
const BAYS = '--rule 4555 --symmetry mirror';
const cwd = mkdtempSync(join(tmpdir(), 'discovery-'));
const children = [];

const run = (line, input = '') =>
  spawnSync(process.execPath, [COMMAND, ...line.split(' ')], {
    cwd,
    input,
    encoding: 'utf8',
    timeout: 120_000,
    killSignal: 'SIGKILL',
  });
const json = (line, input) => JSON.parse(run(`${line} --json`, input).stdout);
const saved = (file) => JSON.parse(readFileSync(join(cwd, file), 'utf8'));

/** Starts a program. `ended` gives its exit status and output. */
function start(program, args) {
  const child = spawn(program, args, { cwd });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
  children.push(child);
  return Object.assign(child, {
    output,
    ended: once(child, 'close').then(([status]) => ({ status, ...output })),
  });
}
const launch = (line) => start(process.execPath, [COMMAND, ...line.split(' ')]);

async function until(condition) {
  while (!(await condition())) await sleep(10);
}

afterAll(() => {
  for (const child of children) child.kill('SIGKILL');
  rmSync(cwd, { recursive: true });
});

describe('the commands', () => {
  test('identify prints words or JSON', () => {
    expect(run('identify glider').stdout).toMatch(/^spaceship, period 4, .*\nxq4_153\n$/);
    expect(json('identify -', '3o!')).toMatchObject({
      kind: 'oscillator',
      period: 2,
      displacement: [0, 0],
      id: 'xp2_7',
    });
    expect(json('identify - -g 20', 'b2o$2o$bo!')).toMatchObject({
      kind: 'unknown',
      period: null,
      id: null,
    });
  });

  test('10,000 soups of Life leave blocks, blinkers, beehives and gliders, in that order', () => {
    const { objects } = json('search --soups 10000 --seed 1');
    expect(objects.slice(-4).map(({ id }) => id)).toEqual([
      'xq4_153',
      'xs6_696',
      'xp2_7',
      'xs4_33',
    ]);
    expect(objects.filter(({ id }) => /^(xs8_rr|xp2_s01110szw222)$/.test(id))).toEqual([]);
  });

  test('threads, shards and one thread agree, and the ids and soups can be used', () => {
    const census = json(`search ${BAYS} --soups 4000 --threads 1`);
    expect(json(`search ${BAYS} --soups 4000 --threads 3`)).toEqual(census);
    for (const part of [1, 2]) run(`search ${BAYS} --soups 4000 --shard ${part}/2 -o ${part}.json`);
    expect(json('search --merge 2.json 1.json')).toEqual(census);
    expect(run('search --merge 1.json 2.json --csv').stdout.trim().split('\n')).toHaveLength(
      census.objects.length + 1,
    );
    expect(run('search --merge 1.json 1.json')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/twice/),
    });
    expect(run('search --merge 1.json -o 2.json')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/lost/),
    });

    const { id, soup } = census.objects.findLast(({ kind }) => kind === 'spaceship');
    expect(json(`identify ${id}`)).toMatchObject({ id, kind: 'spaceship' });
    expect(
      json('run - -g 500', run(`search ${BAYS} --replay ${soup}`).stdout).population,
    ).toBeGreaterThanOrEqual(10);
  });

  test.each(['SIGINT', 'SIGKILL'])(
    'a search that gets %s resumes from its file',
    async (signal) => {
      const search = launch(`search ${BAYS} --soups 1e9 --threads 1 -o ${signal}.json`);
      await until(() => existsSync(join(cwd, `${signal}.json`)));
      search.kill(signal);
      await search.ended;
      const line = `search ${BAYS} --soups ${saved(`${signal}.json`).soups + 100}`;
      expect(json(`${line} -o ${signal}.json`)).toEqual(json(line));
    },
  );

  test('a file that holds something else is left alone', () => {
    writeFileSync(join(cwd, 'notes.json'), 'my notes');
    expect(run('search --soups 1 -o notes.json').status).toBe(1);
    expect(readFileSync(join(cwd, 'notes.json'), 'utf8')).toBe('my notes');
  });

  test('a sweep stops after its time and keeps what it found', () => {
    const { status, stdout } = run(
      'sweep --dimensions 3 --birth 5..13 --soups 8 --minutes 0.02 -o sweep.json',
    );
    expect([status, parseInt(stdout)]).toEqual([0, saved('sweep.json').rules.length]);
    expect(parseInt(stdout)).toBeGreaterThan(0);
  });

  test.each(['search --rule B1/S0', 'sweep'])('%s stops in the middle of a long soup', (job) => {
    const line = `${job} --dimensions 6 --max-population 4e6 --minutes 0.01`;
    expect(run(line)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\b0 (soups|rules)/),
    });
  });

  test('a second command cannot have the file of a search', async () => {
    const search = launch(`search ${BAYS} --soups 1e9 --threads 1 -o busy.json`);
    await until(() => existsSync(join(cwd, 'busy.json')));
    for (const line of [
      `search ${BAYS} --from 2e9 --soups 9`,
      'search --merge busy.json',
      'sweep',
    ]) {
      expect(run(`${line} -o busy.json`)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/Another command is saving to busy.json/),
      });
    }
    search.kill('SIGINT');
    expect((await search.ended).status).toBe(130);
    expect(run('search --merge busy.json -o busy.json').status).toBe(0);
  });

  test('a worker needs an address', () => {
    expect(run('search --worker')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/--redis/),
    });
  });
});

describe('a queue', () => {
  let redis, port, queue;
  const work = () => launch(`search --worker --redis 127.0.0.1:${port} --threads 1`);
  const onQueue = (line) => launch(`${line} --redis 127.0.0.1:${port} --json`);
  const censusOf = async (search) => JSON.parse((await search.ended).stdout);
  const stop = (child, signal = 'SIGINT') => (child.kill(signal), child.ended);

  beforeAll(async () => {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    ({ port } = probe.address());
    await once(probe.close(), 'close');
    redis = start('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '']);
    await Promise.race([
      until(() => redis.exitCode !== null || /Ready to accept/.test(redis.output.stdout)),
      redis.ended,
    ]);
    expect(redis.output.stdout).toMatch(/Ready to accept/);
    queue = new Queue('game-of-life-n', { connection: { host: '127.0.0.1', port } });
  });

  beforeEach(() => void redisCli('flushall'));

  const redisCli = (...args) => execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', port, ...args]);

  test('gives the same census as a local run, though a worker is killed in a job', async () => {
    const line = `search ${BAYS} --soups 6000`;
    const search = launch(`${line} --redis redis://127.0.0.1:${port} --batch 2000 --json`);
    const doomed = work();
    // Frozen, it can be seen to hold a job for certain before it dies.
    await until(async () => {
      doomed.kill('SIGSTOP');
      if ((await queue.getActiveCount()) > 0) return true;
      doomed.kill('SIGCONT');
    });
    const survivor = work();
    doomed.kill('SIGKILL');
    await doomed.ended;
    expect(await queue.getActiveCount()).toBeGreaterThan(0);

    const { status, stdout } = await search.ended;
    expect([status, JSON.parse(stdout)]).toEqual([0, json(line)]);
    expect(Object.values(await queue.getJobCounts()).every((count) => count === 0)).toBe(true);
    expect(await stop(survivor)).toMatchObject({ status: 130, stderr: '' });
  });

  test('the jobs of a killed search do not hold up the next', async () => {
    const worker = work();
    const killed = onQueue('search --soups 1e12 --batch 1e9');
    await until(() => queue.getActiveCount());
    await stop(killed, 'SIGKILL');
    expect(await censusOf(onQueue('search --soups 20'))).toEqual(json('search --soups 20'));
    await stop(worker);
  });

  test.each([
    ['its events are dropped', () => queue.trimEvents(0)],
    ['its answers expire with its lease', () => redisCli('flushall')],
  ])('a paused search goes on, though %s', async (_, forget) => {
    const line = `search ${BAYS} --soups 40`;
    const search = onQueue(`${line} --batch 1`);
    await until(async () => (await queue.getWaitingCount()) === 40);
    search.kill('SIGSTOP');
    const worker = work();
    await until(async () => (await queue.getCompletedCount()) === 40);
    await forget();
    search.kill('SIGCONT');
    expect(await censusOf(search)).toEqual(json(line));
    await stop(worker);
  });

  test('a worker that is stopped in a job hands in what it has counted', async () => {
    const search = onQueue(`search ${BAYS} --soups 1e9 --batch 1e9`);
    const worker = work();
    await until(() => queue.getActiveCount());
    expect(await stop(worker)).toMatchObject({ status: 130, stderr: '' });
    await until(() => queue.getWaitingCount());
    const [rest] = await queue.getWaiting();
    search.kill('SIGINT');
    expect(rest.data.range).toEqual([(await censusOf(search)).soups, 1e9]);
  });

  test('takes a password that is escaped, and says how to escape one', () => {
    const as = (password) =>
      run(`search --soups 0 --redis redis://me:${password}@127.0.0.1:${port}`);
    redisCli('acl', 'setuser', 'me', 'on', '>a/b%41', '~*', '+@all');
    expect(as('a%2Fb%2541').status).toBe(0);
    expect(as('a%2Fb%41').stderr).toMatch(/WRONGPASS.* % as %25/);
  });

  test('says so when its Redis goes away', async () => {
    const search = launch(`search --redis 127.0.0.1:${port}`);
    await until(() => queue.getWaitingCount());
    await queue.close();
    redis.kill();
    expect(await search.ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: Lost the connection.*\n$/),
    });
  });
});
