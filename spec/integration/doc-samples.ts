// The manual's samples, with each result that a comment states turned into an assertion.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const root = join(__dirname, '../..');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).map((file) => `docs/${file}`)];

export const samples = pages
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) => {
    const text = readFileSync(join(root, page), 'utf8');
    return [...text.matchAll(/^ *```js\n(.*?)^ *```$/gms)].map(({ 1: code, index }) => [
      `${page}:${text.slice(0, index).split('\n').length}`,
      code,
    ]);
  });

const CHECKS = `
  const $assert = require('node:assert');
  const $gives = (value, stated) => $assert.deepStrictEqual(ArrayBuffer.isView(value) ? [...value] : value, stated);
  const $bare = (text) => text.replace(/\\s/g, '');
  const $prints = (stated, ...values) => $assert.strictEqual($bare(require('node:util').format(...values)), $bare(stated));
`;

/**
 * `console.log(x); // text` must print that text, and `x; // literal` must have that value. A
 * remark may follow after a colon.
 */
export const withChecks = (code) =>
  CHECKS +
  code.replace(
    /^ *(?!const |let )(\S.*); \/\/ ('.*'|.*?)(?:: .*)?$/gm,
    (line, statement, stated) => {
      const printed = /^console\.log\((.*)\)$/.exec(statement);
      if (printed) return `$prints(${JSON.stringify(stated)}, ${printed[1]});`;
      return /^([-\d['{]|true$|false$)/.test(stated) ? `$gives(${statement}, ${stated});` : line;
    },
  );
