import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runJob } from '../../lib/cli/long-job';
import { scratch } from './harness';

const path = scratch();
const saved = (name = 'out.json') => JSON.parse(fs.readFileSync(path(name), 'utf8'));
const run = (job, name = 'out.json') => runJob({ output: path(name) }, job, String, () => '');

async function until(condition) {
  while (!condition()) await sleep(10);
}

let warnings;

beforeEach(() => {
  warnings = [];
  jest.spyOn(process.stderr, 'write').mockImplementation((text) => warnings.push(text));
  jest.spyOn(process.stdout, 'write').mockImplementation((_, done) => done());
  jest.spyOn(process, 'cwd').mockReturnValue(path());
});

afterEach(() => jest.restoreAllMocks());

/** The result that an error says was kept elsewhere. */
const rescued = ({ message }) =>
  JSON.parse(fs.readFileSync(/is in (.*) instead/.exec(message)[1], 'utf8'));

test('a job outlives a failed save, which is tried again', async () => {
  await run(async ({ onProgress, signal }) => {
    fs.mkdirSync(path('out.json'));
    onProgress(1);
    await until(() => warnings.length > 0 || signal.aborted);
    fs.rmdirSync(path('out.json'));
    expect(signal.aborted).toBe(false);
    await until(() => fs.existsSync(path('out.json')));
    expect(saved()).toBe(1);
    return 2;
  });
  expect(warnings).toEqual([expect.stringMatching(/^warning: Cannot write .*out.json/)]);
  expect([saved(), fs.readdirSync(path())]).toEqual([2, ['out.json']]);
});

test('a result that cannot be saved is kept in another file', async () => {
  const error = await run(async () => (fs.mkdirSync(path('out.json')), 7)).catch((error) => error);
  expect(rescued(error)).toBe(7);
});

test('a job that fails keeps its work, and frees its file', async () => {
  const failing = async ({ onProgress }) => {
    for (const result of [1, 2]) onProgress(result);
    throw new Error('broken');
  };
  await expect(run(failing)).rejects.toThrow('broken');
  await run(async ({ resume }) => resume + 1);
  expect(saved()).toBe(3);
});

test('a second job is refused the file, under any name', async () => {
  fs.writeFileSync(path('out.json'), '0');
  fs.symlinkSync(path('out.json'), path('link.json'));
  await run(async () => {
    for (const name of ['out.json', 'link.json'])
      await expect(run(async () => 2, name)).rejects.toThrow(/Another command is saving/);
    return 1;
  });
  expect(saved()).toBe(1);
});

test('a job whose file was taken while it was paused stops, and both results are kept', async () => {
  const error = await run(async ({ onProgress, signal }) => {
    fs.utimesSync(path('.out.json.lock'), 0, 0);
    await run(async () => 2);
    onProgress(1);
    await once(signal, 'abort');
    return 1;
  }).catch((error) => error);
  expect(error.message).toMatch(/taken over/);
  expect([saved(), rescued(error)]).toEqual([2, 1]);
});
