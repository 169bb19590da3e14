// The built command as a process: statuses, pipes and signals.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createBoard, parseBoard, parsePattern } from '../../lib';
import { scratch } from '../cli/harness';

const CLI = join(__dirname, '../../dist/cli.js');
const path = scratch();

const life = (line, input?, env?) =>
  spawnSync(process.execPath, [CLI, ...line.split(' ')], {
    input,
    env,
    cwd: path(),
    encoding: 'utf8',
  });

/** Starts a run, calls `act` once it is under way, and waits for its end. */
async function disturbed(line, act) {
  const child = spawn(process.execPath, [CLI, ...line.split(' ')], { cwd: path() });
  let stderr = '';
  child.stderr.on('data', (data) => (stderr += data));
  await once(child.stdout, 'data');
  setTimeout(() => act(child), 300);
  const [status] = await once(child, 'close');
  return { status, stderr };
}

test.each(['run', 'convert', 'render', 'identify', 'search', 'sweep', 'studio'])(
  '%s --help has an example',
  (name) => {
    const { status, stdout } = life(`${name} --help`);
    expect([status, stdout]).toEqual([0, expect.stringContaining(`game-of-life-n ${name}`)]);
    expect(stdout).toMatch(/Example/);
  },
);

test('stdin may be gzipped, and stderr stays quiet', () => {
  expect(life('run - -g 4 --json', gzipSync('bo$2bo$3o!'))).toMatchObject({
    status: 0,
    stdout: '{"generation":4,"population":5,"rule":"B3/S23","dimensions":2}\n',
    stderr: '',
  });
});

test.each([
  ['run -', 1, /^error: stdin: Line 2, column 2: [^\n]*\n$/],
  ['run missing.rle', 1, /^error: Cannot read missing\.rle: no such file or directory\n$/],
  ['run glider --rule B9/S', 1, /^error: [^\n]*\n$/],
  ['run glider -g many', 2, /whole number/],
  ['run glider --colour', 2, /unknown option/],
  ['convert glider', 2, /an input and an output/],
  ['walk', 2, /unknown command/],
])('%s exits with %i', (line, status, message) => {
  expect(life(line, 'x = 1, y = 1\no?!')).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('a gzip file that hides its size of 8 GB is refused', () => {
  const bomb = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(2 ** 23, ' '))));
  expect(life('run -', bomb).stderr).toMatch(/expands to over the limit of 256 MB/);
});

test('a closed pipe is quiet', async () => {
  const result = await disturbed('run --size 64 -g 1e15 --csv', (child) => child.stdout.destroy());
  expect(result).toEqual({ status: 0, stderr: '' });
});

describe('on a full device', () => {
  const onFull = (line) => {
    const full = openSync('/dev/full', 'w');
    const { status, stderr } = spawnSync(process.execPath, [CLI, ...line.split(' ')], {
      cwd: path(),
      env: { ...process.env, TMPDIR: path() },
      stdio: ['ignore', full, 'pipe'],
      encoding: 'utf8',
    });
    closeSync(full);
    return [status, stderr];
  };

  test.each(['-', 'device'])('a result for %s goes to the temporary folder', (output) => {
    symlinkSync('/dev/full', path('device'));
    const spare = path('game-of-life-n.rlen');
    expect(onFull(`run acorn -g 9 -f rle -o ${output}`)).toEqual([
      1,
      `error: Cannot write ${output.replace('-', 'to stdout')}: no space left on device. The result is in ${spare} instead\n`,
    ]);
    expect(readdirSync(path())).toEqual(['device', 'game-of-life-n.rlen']);
    expect(parsePattern(readFileSync(spare)).generation).toBe(9);
  });

  test.each(['run acorn -o a.rle', 'convert acorn -'])('%s says so once', (line) => {
    expect(onFull(line)).toEqual([1, 'error: Cannot write to stdout: no space left on device\n']);
  });
});

describe('Ctrl-C saves the generation reached', () => {
  const interrupted = async (flags) => {
    const line = `run ${flags} -g 1e15 --csv --every 1e15 -o out.rlen`;
    const { status, stderr } = await disturbed(line, (child) => child.kill('SIGINT'));
    expect([status, readdirSync(path())]).toEqual([130, ['out.rlen']]);
    const generation = Number(/^Stopped at generation (\d+), which was saved\n$/.exec(stderr)[1]);
    expect(generation).toBeGreaterThan(0);
    return { generation, saved: readFileSync(path('out.rlen')) };
  };

  test('of a board', async () => {
    const { generation, saved } = await interrupted('--size 256 --rule B34/S34');
    const start = createBoard({ size: 256, rule: 'B34/S34', random: { seed: 1 } });
    expect(parseBoard(saved).equals(start.step(generation))).toBe(true);
  });

  test('of a pattern', async () => {
    const { generation, saved } = await interrupted('acorn --rule B2/S');
    const start = parsePattern('bo$3bo$2o2b3o!', { rule: 'B2/S' });
    expect(parsePattern(saved).equals(start.step(generation))).toBe(true);
  });
});

test('--gpu gives what the CPU gives', () => {
  const installed = spawnSync('dpkg', ['-L', 'chromium-common'], { encoding: 'utf8' }).stdout;
  const env = { ...process.env, VK_ICD_FILENAMES: /.*vk_swiftshader_icd\.json/.exec(installed)[0] };
  const line = 'run acorn --shape 70x45 -g 150 -o -';
  const expected = life(line).stdout;
  expect(expected).toContain('Gen=150');
  expect(life(`${line} --gpu`, '', env)).toMatchObject({ status: 0, stdout: expected });
});
