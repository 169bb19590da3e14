// The package as its users get it: built from a copy of the source, then installed elsewhere.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { readdirSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import webpack from 'webpack';
import * as life from '../../lib';
import { samples, withChecks } from './doc-samples';

const root = join(__dirname, '../..');
const scratch = mkdtempSync(join(tmpdir(), 'life-package-'));
const [source, tarball] = [join(scratch, 'source'), join(scratch, 'package.tgz')];
const tool = (name) => join(root, 'node_modules/.bin', name);
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

function run(cwd, command, ...args) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')}\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

function install(name, what) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', ...INSTALL, what);
  return folder;
}

const consumers = {};

beforeAll(() => {
  const files = run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\n').filter((file) => existsSync(join(root, file)))) {
    cpSync(join(root, file), join(source, file));
  }
  const git = (...args) => run(source, 'git', '-c', 'user.name=spec', '-c', 'user.email=', ...args);
  git('init');
  git('add', '.');
  git('commit', '--no-verify', '--no-gpg-sign', '--message', 'Source');
  consumers['a git URL'] = install('from-git', `git+${pathToFileURL(source)}`);

  symlinkSync(join(root, 'node_modules'), join(source, 'node_modules'));
  cpSync(join(source, run(source, 'npm', 'pack').split('\n').at(-1)), tarball);
  consumers['npm pack'] = install('from-pack', tarball);
  symlinkSync(
    join(root, 'node_modules/fast-check'),
    join(consumers['npm pack'], 'node_modules/fast-check'),
  );
});

afterAll(() => rmSync(scratch, { recursive: true }));

test('installs beside older versions of its optional peers', () => {
  const folder = join(scratch, 'older-peers');
  const dependencies = { bullmq: '5.0.0', ioredis: '5.3.2', webgpu: '0.3.10' };
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ dependencies }));
  run(folder, 'npm', ...INSTALL, '--package-lock-only', '--strict-peer-deps', tarball);
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8'));
  expect(packages['node_modules/ioredis'].version).toBe('5.3.2');
  expect(packages).toHaveProperty(['node_modules/game-of-life-n']);
});

/** A small game, a board large enough for a compiled kernel, and a pattern through its file. */
const PLAY = `
  const [, frame] = gameFactory(4, 2, 1, 3, 4, 5, 10, 11);
  const acorn = parsePattern('bo$3bo$2o2b3o!');
  const board = createBoard({ size: 512, pattern: acorn }).step(300);
  const same = board.population === acorn.step(300).population;
  const result = [frame.join(''), same, acorn.step(5206).population].join(' ');`;
const NAMES = '{ createBoard, gameFactory, parsePattern }';
const RESULT = '0110010011111001 true 633';

describe.each(['npm pack', 'a git URL'])('installed from %s', (origin) => {
  const write = (file, text) => writeFileSync(join(consumers[origin], file), text);
  const there = (...args) => run(consumers[origin], ...args);

  it('works through require', () => {
    write('use.cjs', `const ${NAMES} = require('game-of-life-n'); ${PLAY} console.log(result);`);
    expect(there('node', 'use.cjs')).toBe(RESULT);
  });

  it('loads its services only when they are used', () => {
    const script = `const life = require('game-of-life-n');
      const loaded = () => Object.keys(require.cache).some((file) => /services|immutable/.test(file));
      const [first, second] = life.gameFactory({ pattern: 'glider' });
      console.log(loaded(), life.toSet(life.createBoard({ alive: [1] })).size, loaded());`;
    expect(there('node', '-e', script)).toBe('false 1 true');
  });

  it('exports the same names from each of its builds', () => {
    const script = `const dist = './node_modules/game-of-life-n/dist';
      const files = ['game-of-life-n', dist + '/module/index.mjs', dist + '/browser/index.mjs'];
      const builds = await Promise.all(files.map((file) => import(file)));
      console.log(JSON.stringify(builds.map((build) => Object.keys(build.default ?? build).sort())));`;
    const builds = JSON.parse(there('node', '--input-type=module', '-e', script));
    expect(builds).toEqual(Array(3).fill(Object.keys(life).sort()));
  });

  it('works through import, with one copy of its classes', () => {
    write(
      'use.mjs',
      `import ${NAMES} from 'game-of-life-n';
      import { stepOnGpu } from 'game-of-life-n/gpu';
      import { createRequire } from 'node:module';
      const { Board, LifeError } = createRequire(import.meta.url)('game-of-life-n');
      ${PLAY}
      const error = await stepOnGpu(board, -1).catch((error) => error);
      console.log(result, board instanceof Board, error instanceof LifeError);`,
    );
    expect(there('node', 'use.mjs')).toBe(`${RESULT} true true`);
  });

  it.each([
    ['es2023', 'nodenext', 'use.mts'],
    ['es2023,dom', 'commonjs', 'use.ts'],
  ])('type-checks with the libs %s as %s', (lib, module, file) => {
    write(
      file,
      `import ${NAMES} from 'game-of-life-n';
      import { search, toCoord } from 'game-of-life-n';
      export * as gpu from 'game-of-life-n/gpu';
      export * as render from 'game-of-life-n/render';
      ${lib.includes('dom') ? "export { LifeView } from 'game-of-life-n/element';" : ''}
      ${PLAY}
      export const coords: number[][] = gameFactory().next().value.map(toCoord);
      export const census = search(${lib.includes('dom') ? '{ signal: AbortSignal.abort() }' : ''});
      // @ts-expect-error a misspelt option
      createBoard({ sise: 4 });`,
    );
    expect(there(tool('tsc'), '--strict', '--noEmit', '--lib', lib, '--module', module, file)).toBe(
      '',
    );
  });

  it.each(['node', 'jsdom'])("works in a consumer's plain jest, in %s", (environment) => {
    write(
      'use.test.js',
      `const ${NAMES} = require('game-of-life-n');
      require('game-of-life-n/render');
      require('game-of-life-n/element');
      test('plays', () => { ${PLAY} expect(result).toBe('${RESULT}'); });
      test('tells boards apart', () => {
        expect(createBoard({ alive: [1] })).toEqual(createBoard({ alive: [1] }));
        expect(createBoard({ alive: [1] })).not.toEqual(createBoard({ alive: [2] }));
      });`,
    );
    expect(
      JSON.parse(
        there(tool('jest'), '--json', '--env', require.resolve(`jest-environment-${environment}`)),
      ).numPassedTests,
    ).toBe(2);
  });

  it('works in a browser bundle with no Node polyfills', () => {
    write('page.js', `import ${NAMES} from 'game-of-life-n'; ${PLAY} globalThis.result = result;`);
    there(
      tool('rolldown'),
      'page.js',
      '--platform',
      'browser',
      '--format',
      'iife',
      '--file',
      'bundle.js',
    );
    // A bare context has the language and WebAssembly, and nothing of Node's.
    const page = { TextDecoder, TextEncoder, performance };
    runInNewContext(readFileSync(join(consumers[origin], 'bundle.js'), 'utf8'), page);
    expect(page.result).toBe(RESULT);
  });

  it('has its command, its studio and the licences of what it bundles', () => {
    const output = there(
      'npx',
      '--no',
      'game-of-life-n',
      'run',
      'r-pentomino',
      '-g',
      '1103',
      '--json',
    );
    expect(JSON.parse(output).population).toBe(116);
    const dist = join(consumers[origin], 'node_modules/game-of-life-n/dist');
    expect(existsSync(join(dist, 'studio/index.html'))).toBe(true);
    expect(readFileSync(join(dist, 'licenses.md'), 'utf8')).toContain('## fast-png');
    expect(existsSync(join(consumers[origin], 'node_modules/webgpu'))).toBe(false);
  });
});

it("shrinks a wrap-around bug to a few cells in a consumer's plain jest, and draws them", () => {
  const folder = consumers['npm pack'];
  writeFileSync(
    join(folder, 'planted.check.js'),
    `const fc = require('fast-check');
    const { arbitraryBoard, referenceStep } = require('game-of-life-n/testing');
    const { stencil } = require('game-of-life-n');
    function step(board) {
      const [[w, h], cells] = [board.shape, board.cells()];
      return [...cells.keys()].filter((i) => {
        const read = ([dx, dy]) => cells[(((i % w) + dx) % w) + w * ((Math.floor(i / w) + dy + h) % h)];
        const live = stencil(2).filter(read).length;
        return live === 3 || (live === 2 && cells[i]);
      });
    }
    test.each([1, 2, 3, 4, 5])('my Life, from seed %i', (seed) => {
      const boards = arbitraryBoard({ dimensions: 2, edges: 'wrap', sides: { min: 4 } });
      fc.assert(fc.property(boards, (board) => {
        const expected = referenceStep(board.alive(), board).map(board.toIndex);
        expect(new Set(step(board))).toEqual(new Set(expected));
      }), { seed });
    });`,
  );
  const options = { cwd: folder, encoding: 'utf8' };
  const { stdout } = spawnSync(
    tool('jest'),
    ['--json', '--testRegex', 'planted.check.js'],
    options,
  );
  const failures = JSON.parse(stdout).testResults[0].assertionResults;
  expect(failures).toHaveLength(5);
  for (const { failureMessages } of failures) {
    expect(failureMessages[0]).toMatch(
      /Counterexample: \[Board \d×\d, B3\/S23, generation 0, population [1-4](\n[.O]+){4,}\]/,
    );
  }
});

it.each([
  ['nodenext', 'property.cts'],
  ['nodenext', 'property.mts'],
  ['preserve', 'property.ts'],
])("its arbitraries mix with a consumer's, as %s in %s", (module, file) => {
  const folder = consumers['npm pack'];
  writeFileSync(
    join(folder, file),
    `import fc from 'fast-check';
    import { arbitraryBoard, arbitraryRule } from 'game-of-life-n/testing';
    const boards = arbitraryBoard({ dimensions: 2, rule: fc.oneof(fc.constant('Seeds'), arbitraryRule()) });
    console.log(fc.check(fc.property(boards, (board) => board.dimensions === 2), { seed: 1 }).failed);`,
  );
  run(folder, tool('tsc'), '--strict', '--module', module, file);
  if (module === 'nodenext') expect(run(folder, 'node', file.replace(/ts$/, 'js'))).toBe('false');
});

it('passes publint and attw', () => {
  expect(run(scratch, tool('publint'), 'run', tarball, '--strict')).not.toContain('Errors');
  expect(run(scratch, tool('attw'), tarball)).toContain('No problems found');
});

describe('in a bundle', () => {
  const folder = () => consumers['npm pack'];

  it.each([
    ['gameFactory', 45_000],
    ['toCoord', 15_000],
  ])('%s alone takes at most %i bytes gzipped under Vite', (name, most) => {
    const script = `import { ${name} } from 'game-of-life-n'; globalThis.kept = ${name};`;
    writeFileSync(join(folder(), 'index.html'), `<script type="module">${script}</script>`);
    run(folder(), tool('vite'), 'build');
    const assets = join(folder(), 'dist/assets');
    const sizes = readdirSync(assets).map(
      (file) => gzipSync(readFileSync(join(assets, file))).length,
    );
    expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(most);
  });

  it('Vite keeps the element, though it is imported only for its effect', () => {
    const page = `<script type="module">import 'game-of-life-n/element';</script>`;
    writeFileSync(join(folder(), 'index.html'), page);
    run(folder(), tool('vite'), 'build');
    expect(run(folder(), 'grep', '-rl', 'customElements.define', 'dist/assets')).toMatch(/\.js$/);
  });

  it.each(['node', 'web'])(
    'webpack for %s has no warning, and one copy of each class',
    async (target) => {
      const entry = join(folder(), `for-${target}.js`);
      writeFileSync(
        entry,
        `import { stepOnGpu } from 'game-of-life-n/gpu';
      const { createBoard } = require('game-of-life-n');
      stepOnGpu(createBoard()).catch(({ message }) => console.log(message));`,
      );
      const output = { path: join(folder(), target), publicPath: '' };
      const stats = await new Promise((done) =>
        webpack({ mode: 'development', devtool: false, target, entry, output }, (_, stats) =>
          done(stats),
        ),
      );
      expect([...stats.compilation.errors, ...stats.compilation.warnings]).toEqual([]);
      if (target === 'web')
        return expect(
          readFileSync(join(output.path, 'main.js'), 'utf8').match(/\bSpace = class/g),
        ).toHaveLength(1);
      mkdirSync(join(output.path, 'node_modules/webgpu'), { recursive: true });
      const mock = 'exports.create = () => ({ requestAdapter: async () => null });';
      writeFileSync(join(output.path, 'node_modules/webgpu/index.js'), mock);
      expect(run(output.path, 'node', 'main.js')).toContain('found no GPU adapter');
    },
  );
});

describe('under a limit of 8 GB on address space', () => {
  const limited = (command) =>
    run(consumers['npm pack'], 'bash', '-c', `ulimit -v 8000000; ${command}`);
  const command = 'node node_modules/game-of-life-n/dist/cli.js';

  it('the command runs, on threads too', () => {
    expect(limited(`${command} run acorn -g 1e6`)).toContain('population 633');
    expect(JSON.parse(limited(`${command} search --soups 300 --threads 2 --json`)).soups).toBe(300);
  });

  it('the command still saves when it is stopped', () => {
    const stopped = `timeout --preserve-status -s INT 3 ${command} run --size 2000 -g 1e12 --rule Seeds -o stopped.rle`;
    expect(limited(`${stopped} 2>&1; echo status $?`)).toMatch(/which was saved\nstatus 130$/);
  });

  it('the library says what to do', () => {
    const script = `try { require("game-of-life-n").catalogue("glider").step() } catch (e) { console.log(e.name, e.message) }`;
    expect(limited(`node -e '${script}'`)).toMatch(/^LifeError .*--disable-wasm-trap-handler$/);
  });
});

it('steps a large board alike with machine code, under the permission model, and without koffi', () => {
  const script = `const board = require('game-of-life-n').createBoard({ size: 2000, random: { seed: 1 } });
    console.log(board.step(6000).hashCode(), Object.keys(require.cache).some((file) => /koffi/.test(file)));`;
  const permission = process.allowedNodeEnvironmentFlags.has('--permission') ? '' : 'experimental-';
  const [hash, usual] = run(consumers['npm pack'], 'node', '-e', script).split(' ');
  expect(usual).toBe(`${process.platform === 'linux' && process.arch === 'x64'}`);
  const flags = [`--${permission}permission`, '--allow-fs-read=*'];
  expect(run(consumers['npm pack'], 'node', ...flags, '-e', script)).toBe(`${hash} false`);
  rmSync(join(consumers['a git URL'], 'node_modules/koffi'), { recursive: true });
  expect(run(consumers['a git URL'], 'node', '-e', script)).toBe(`${hash} false`);
});

it.each(samples)('the sample at %s runs, and gives what it says', (_, code) => {
  const folder = mkdtempSync(join(consumers['npm pack'], 'block-'));
  writeFileSync(join(folder, 'block.js'), withChecks(code));
  expect(() => run(folder, 'node', 'block.js')).not.toThrow();
});

it('a sample that says something else fails', () => {
  for (const code of ['1 + 1; // 3: a slip', 'console.log([1, 2]); // [1, 3]']) {
    expect(() => run(scratch, 'node', '-e', withChecks(code))).toThrow('AssertionError');
  }
});

it("the README's npx lines and samples find the package in a clone", () => {
  expect(run(source, 'npx', '--no', 'game-of-life-n', 'run', 'glider')).toContain('population 5');
  expect(
    run(source, 'node', '-p', "require('game-of-life-n').catalogue('glider').population"),
  ).toBe('5');
});
