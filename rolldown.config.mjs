import { readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';
import { licenses } from './licenses.mjs';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Every other library is bundled: an ES-module dependency would break users' jest on Node 20. */
const installed = Object.keys({ ...dependencies, ...peerDependencies });
const external = (id) => installed.some((name) => id === name || id.startsWith(`${name}/`));

const entries = {
  index: 'lib/index.ts',
  gpu: 'lib/gpu.ts',
  render: 'lib/render/index.ts',
  element: 'lib/element.ts',
  testing: 'lib/testing/index.ts',
};
// fflate's build for Node would load worker_threads at start-up.
const alias = { fflate$: 'fflate/browser' };

const forBrowsers = {
  input: { ...entries, 'workers/board.browser': 'lib/workers/board.browser.mts' },
  platform: 'browser',
  resolve: { alias, extensions: ['.browser.ts', '.ts', '.js', '.json'] },
};

/** ES modules need declarations of their own, which only point to those that tsc writes. */
const declarations = {
  name: 'declarations',
  generateBundle() {
    for (const [name, file] of Object.entries(entries)) {
      const types = name === 'testing' ? 'lib/testing/module.mts' : file;
      const source = `export * from '${types.replace(/^lib(.*)ts$/, '../types$1js')}';\n`;
      this.emitFile({ type: 'asset', fileName: `${name}.d.mts`, source });
    }
  },
};

/** The testing entry has other types under `import`, which must belong to an ES module. */
const testingModule = {
  name: 'testing-module',
  generateBundle() {
    const source = "export * from './testing.js';\n";
    this.emitFile({ type: 'asset', fileName: 'testing.mjs', source });
  },
};

// The conditions in package.json give each program one of these, and so one copy of each class.
export default defineConfig([
  // Node, through `require` and `import` alike.
  {
    input: {
      ...entries,
      services: 'lib/services.ts',
      cli: 'lib/cli/main.ts',
      'workers/board': 'lib/workers/board.ts',
      'workers/search': 'lib/workers/search.ts',
    },
    platform: 'node',
    preserveEntrySignatures: 'allow-extension',
    resolve: { alias, extensions: ['.node.ts', '.ts', '.js', '.json'] },
    external: (id) => id === './services.js' || external(id),
    makeAbsoluteExternalsRelative: false,
    // Jest's jsdom takes these two globals away.
    transform: {
      inject: {
        TextEncoder: ['node:util', 'TextEncoder'],
        TextDecoder: ['node:util', 'TextDecoder'],
      },
    },
    plugins: [licenses(), testingModule],
    output: {
      dir: 'dist',
      format: 'cjs',
      cleanDir: true,
      strict: true,
      comments: { annotation: true, jsdoc: false, legal: false },
      // Start-up pays for each file, so what the main entry needs is in few.
      codeSplitting: {
        groups: [
          { name: 'schedule', test: /dense[\\/](schedule|tally)|native[\\/]bind/, priority: 2 },
          {
            name: 'spaces',
            test: /lib[\\/](pattern|game|catalogue.*|neighbours)\.ts/,
            priority: 1,
          },
        ],
      },
    },
  },
  // Bundlers, which drop the files that a program does not use.
  {
    ...forBrowsers,
    external,
    output: {
      dir: 'dist/module',
      preserveModules: true,
      preserveModulesRoot: 'lib',
      // npm packs no folder called node_modules.
      entryFileNames: ({ name }) => `${name.replace('node_modules', 'vendor')}.mjs`,
    },
  },
  // A script tag, which can find no package by name and pays for each file.
  {
    ...forBrowsers,
    // Arbitraries must come from the user's own copy.
    external: ['fast-check'],
    plugins: [licenses(), declarations],
    output: {
      dir: 'dist/browser',
      entryFileNames: '[name].mjs',
      chunkFileNames: '[name]-[hash].mjs',
      // Classes keep their names, for the console and for messages.
      minify: { mangle: { keepNames: { class: true, function: false } } },
      // Every entry needs both values, and one file packs smaller than several. Threads need less.
      codeSplitting: {
        groups: [
          { name: 'helper', test: /dense[\\/](schedule|tally)|sparse[\\/]helper/, priority: 2 },
          { name: 'spaces', test: /lib[\\/]pattern\.ts/, priority: 1 },
        ],
      },
    },
  },
]);
