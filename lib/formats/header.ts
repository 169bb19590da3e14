// The lines that open RLE and RLE3, such as `x = 3, y = 3, rule = B3/S23`.
import { show } from '../errors';
import { after, type Line, type Source } from './source';

/** A rule has commas and spaces of its own, so a value runs up to the next key. MAP ends in `==`. */
const KEY = /(?<![a-z_-])([a-z][a-z_-]*)\s*=(?!=)\s*/gi;

/** Where line breaks were lost: the space before a word that could be no part of a rule. */
const CELLS = /[^=\s]\s+(?=[\d.A-Xbop-z/]*[$!]|[\db]*o[\dbo]*(?!\S)|[\d.A-X]*\.[A-X])/;

/** A value is one word, save that a list of numbers may have spaces after its commas. */
const FIELD = /\b(\w{1,9})\s*=\s*(\S*(?:(?<=,)\s+[-+\d]\S*){0,2})/g;

export const isHeader = (text: string): boolean => /^x\s*=/i.test(text);

/** Where a header with both its sides starts, in a line that may have words before it; or -1. */
export const headerIn = (text: string): number =>
  text.search(
    /\bx\s*=\s*[+-]?\d+[\s,;]*y\s*=\s*[+-]?\d+(?=[\s,;]*($|[a-z]+\s*=)|\s\S*[$!]|\s+[\dbo]+\b)/i,
  );

/** The sides are hints. Leaves the cursor on the cells, if they follow on the same line. */
export function readHeader(source: Source, line: Line, axes: string) {
  const cells = CELLS.exec(line.text);
  if (cells) source.at = source.from(line, cells.index + cells[0].length).at;
  const text = cells ? line.text.slice(0, cells.index + 1) : line.text;
  const keys = [...text.matchAll(KEY)];
  const names = keys.map(([, key]) => key.toLowerCase());
  const [hasY, hasRule, seen] = [names.includes('y'), names.includes('rule'), new Set<string>()];
  const sides = [...axes].map(() => 0);
  let rule: Line | undefined;
  keys.forEach(({ 0: label, index }, i) => {
    const [name, from] = [names[i], index + label.length];
    const value = text.slice(from, keys[i + 1]?.index).replace(/(?<![\s,;])[\s,;]+$/, '');
    const axis = [...axes].indexOf(name);
    // Other programs add keys of their own, but one that may be a misspelt side or rule is refused.
    const isSpare =
      !/^[xyz]$/.test(name) && hasY && (hasRule || !(name[0] === 'r' || value.includes('/')));
    const isKnown = name === 'rule' || (axis >= 0 && /^[+-]?\d+$/.test(value));
    if (seen.has(name) || !(isKnown || isSpare)) {
      const hint = name === 'z' && axis < 0 ? "; an RLE3 file starts with '3D version=1'" : '';
      throw source.error(
        `Expected a header like '${[...axes].map((axis) => `${axis} = 3, `).join('')}rule = B3/S23', but found ${show(text.slice(index))}${hint}`,
        line.at + index,
      );
    }
    seen.add(name);
    if (axis >= 0) sides[axis] = Number(value);
    if (name === 'rule' && value) rule = { text: value, at: line.at + from };
  });
  return { sides, rule };
}

/** The `key=value` words of a line. */
export function fieldsOf({ text, at }: Line): Map<string, Line> {
  const fields = new Map<string, Line>();
  for (const { 0: all, 1: key, 2: value, index } of text.matchAll(FIELD)) {
    fields.set(key.toLowerCase(), {
      text: value.replace(/,$/, ''),
      at: at + index + all.length - value.length,
    });
  }
  return fields;
}

/** The rule in a line such as `#R 23/36`, however it is spaced. */
export function ruleIn(line: Line): Line | undefined {
  const tag = /^#R(?:(?=[\s\d])|(?:ule[\s:=]*)?(?=[BS]\d|\d*\/))/i.exec(line.text);
  return tag ? after(line, tag[0].length) : undefined;
}
