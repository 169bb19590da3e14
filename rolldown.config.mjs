import { readFileSync } from 'node:fs';
import { defineConfig } from 'rolldown';
import { licenses } from './licenses.mjs';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Every other library is bundled: an ES-module dependency would break users' jest on Node 20. */
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** A small game needs neither of these chunks, and parsing them would be most of its start-up. */
const DEFERRED = { index: 'services', games: 'kernels' };

/**
 * Turns a chunk's `require` of its deferred chunk into one that runs on first use. The source cannot
 * say so itself: the calls that need these chunks are synchronous, an `export` cannot be a getter,
 * and the studio builds the same files as ES modules, which have no `require`.
 */
const deferring = {
  name: 'deferring',
  renderChunk(code, { name }) {
    if (!Object.hasOwn(DEFERRED, name)) return null;
    const pattern = new RegExp(`^const (\\w+) = (require\\("\\./${DEFERRED[name]}-.*"\\));$`, 'm');
    const found = pattern.exec(code) ?? this.error(`${name} does not require ${DEFERRED[name]}`);
    const [declaration, chunk, load] = found;
    // A re-export becomes a getter. The assignment before it shows Node the name, for `import`.
    const getter =
      'exports.$1 = undefined; Object.defineProperties(exports, { $1: { get: () => $2 } });';
    return code
      .replace(declaration, `let ${chunk};`)
      .replace(new RegExp(`^exports\\.(\\w+) = (${chunk}\\..+);$`, 'gm'), getter)
      .replaceAll(`${chunk}.`, `(${chunk} ??= ${load}).`);
  },
};

// One CommonJS build serves `require` and `import`, so all entries share one copy of each class.
export default defineConfig({
  input: {
    index: 'lib/index.ts',
    gpu: 'lib/gpu.ts',
    render: 'lib/render/index.ts',
    cli: 'lib/cli/main.ts',
    'search-worker': 'lib/discover/search-worker.ts',
  },
  platform: 'node',
  preserveEntrySignatures: 'allow-extension',
  // fflate's build for Node would keep the pictures out of browser bundles.
  resolve: { alias: { fflate$: 'fflate/browser' } },
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [licenses(), deferring],
  output: {
    dir: 'dist',
    format: 'cjs',
    cleanDir: true,
    strict: true,
    comments: false,
    // Start-up pays for each file, so the main entry is in just three.
    codeSplitting: {
      groups: [
        {
          name: 'kernels',
          test: /lib[\\/](circuit[\\/]|engine[\\/](dense[\\/]|(desk|halo|lanes|layout|squares)\.ts))/,
          includeDependenciesRecursively: false,
        },
        { name: 'games', test: /lib[\\/](game|entry[\\/]memory)\.ts$/ },
        { name: 'services', test: /lib[\\/]entry[\\/]services\.ts$/ },
      ],
    },
  },
});
