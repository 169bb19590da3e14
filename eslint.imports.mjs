// A lint rule for the layout in docs/architecture.md: imports point down, and never in a circle.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

/** The layers of lib/, top first. A name is a file, a folder or both. */
const LAYERS = {
  interfaces: ['index', 'services', 'gpu', 'element', 'testing', 'cli', 'workers'],
  services: ['formats', 'render', 'discover', 'catalogue'],
  values: ['game', 'board', 'pattern', 'space', 'to-set'],
  engines: ['engine'],
  storage: ['cells'],
  compiler: ['circuit'],
};
const ENTRIES = ['lib/index.ts', 'lib/gpu.ts', 'lib/render/index.ts'];
const ENGINE_DOOR = 'lib/discover/soup-engine.ts';

const nameOf = (file) => /^lib\/([^/.]+)/.exec(file)?.[1];
const order = [...Object.keys(LAYERS), 'vocabulary'];
const layerOf = (file) => order.find((layer) => LAYERS[layer]?.includes(nameOf(file)) ?? true);

function faultOf(from, to) {
  if (!nameOf(from)) {
    return nameOf(to) && !ENTRIES.includes(to) && 'The studio uses only what the package exports.';
  }
  const [above, below] = [layerOf(from), layerOf(to)];
  if (order.indexOf(below) < order.indexOf(above)) return `The ${above} lie below the ${below}.`;
  if (!['interfaces', 'services'].includes(above) || /^lib\/(index|gpu|workers)/.test(from)) return;
  if (['engines', 'compiler'].includes(below) && from !== ENGINE_DOOR) {
    return `Ask a Space. Only ${ENGINE_DOOR} reaches an engine.`;
  }
  const isSibling = above === 'services' && below === above && nameOf(from) !== nameOf(to);
  const isId = nameOf(from) === 'formats' && nameOf(to) === 'discover';
  return isSibling && !isId && 'Services stand apart, save that files take ids from discover/.';
}

const resolved = (from, path) =>
  ['.ts', '.tsx', '/index.ts']
    .map((ending) => join(dirname(from), path + ending).replaceAll('\\', '/'))
    .find((file) => path.startsWith('.') && existsSync(join(import.meta.dirname, file)));

const known = new Map();

/** The files that a file imports, for types or values, each with the place that says so. */
function importsOf(file, text) {
  if (text !== undefined || !known.has(file)) {
    text ??= readFileSync(join(import.meta.dirname, file), 'utf8');
    const found = ts
      .preProcessFile(text)
      .importedFiles.map(({ fileName, pos }) => ({ to: resolved(file, fileName), pos }));
    known.set(
      file,
      found.filter(({ to }) => to),
    );
  }
  return known.get(file);
}

function chainBetween(from, goal, seen = new Set()) {
  if (from === goal) return [goal];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const { to } of importsOf(from)) {
    const chain = chainBetween(to, goal, seen);
    if (chain) return [from, ...chain];
  }
  return undefined;
}

export const layout = {
  create: ({ filename, sourceCode, report }) => ({
    Program() {
      const from = relative(import.meta.dirname, filename).replaceAll('\\', '/');
      for (const { to, pos } of importsOf(from, sourceCode.text)) {
        const circle = chainBetween(to, from)?.join(' → ');
        const message = faultOf(from, to) || (circle && `This import closes a circle: ${circle}`);
        if (message) report({ loc: sourceCode.getLocFromIndex(pos), message });
      }
    },
  }),
};
