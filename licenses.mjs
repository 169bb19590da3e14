import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of each library in a bundle. */
export const librariesIn = (bundle) =>
  Object.values(bundle)
    .flatMap((chunk) => chunk.moduleIds ?? [])
    .flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);

/**
 * A plugin that writes the licence of each bundled library beside the bundle.
 * @param {string[]} more The folders of libraries that ship with it in other bundles.
 * @returns {import('rolldown').Plugin}
 */
export const licenses = (more = []) => ({
  name: 'licenses',
  generateBundle(_, bundle) {
    const sections = [...new Set([...librariesIn(bundle), ...more])].sort().map((folder) => {
      const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
      if (!file) this.error(`${name} is bundled but has no licence file`);
      return `## ${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`;
    });
    const source = ['# Bundled libraries\n', ...sections].join('\n');
    this.emitFile({ type: 'asset', fileName: 'licenses.md', source });
  },
});
