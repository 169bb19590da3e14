import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'rolldown';

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Every other library is bundled: an ES-module dependency would break users' jest on Node 20. */
const installed = Object.keys({ ...dependencies, ...peerDependencies });

/** Writes the licence of each bundled library beside the bundle. */
const notices = {
  name: 'notices',
  generateBundle(_, bundle) {
    const folders = Object.values(bundle)
      .flatMap((chunk) => chunk.moduleIds ?? [])
      .flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
    const sections = [...new Set(folders)].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
      if (!file) this.error(`${name} is bundled but has no licence file`);
      return `## ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
    });
    const source = ['# Bundled libraries\n', ...sections].join('\n');
    this.emitFile({ type: 'asset', fileName: 'licenses.md', source });
  },
};

/**
 * Makes the main entry require its services when one is first used, which is most of what keeps a
 * small script's start-up short. The plain assignments show Node the names for `import`.
 */
const lazyServices = {
  name: 'lazy-services',
  renderChunk(code, { name }) {
    if (name !== 'index') return null;
    const found = /^const (\w+) = (require\("\.\/services[^"]*"\));$/m.exec(code);
    if (!found) this.error('The main entry does not require its services as expected');
    const [declaration, services, load] = found;
    const lazily = `const lazily = (name, get) =>
      Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });`;
    return code
      .replace(declaration, lazily)
      .replace(
        new RegExp(`^exports\\.(\\w+) = (${services}\\..+);$`, 'gm'),
        'exports.$1 = undefined; lazily("$1", () => $2);',
      )
      .replaceAll(`${services}.`, `${load}.`);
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
  // fflate's build for Node would keep the pictures out of browser bundles.
  resolve: { alias: { fflate$: 'fflate/browser' } },
  external: (id) => installed.some((name) => id === name || id.startsWith(`${name}/`)),
  plugins: [notices, lazyServices],
  output: {
    dir: 'dist',
    format: 'cjs',
    cleanDir: true,
    strict: true,
    comments: false,
    // Start-up pays for each file, so each half of the main entry is one, with all that it imports.
    codeSplitting: {
      groups: [
        { name: 'games', test: /lib[\\/](game|entry[\\/]memory)\.ts$/ },
        { name: 'services', test: /lib[\\/]entry[\\/]services\.ts$/ },
      ],
    },
  },
});
