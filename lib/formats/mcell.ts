// The files of Mirek's Cellebration: `#KEY value` lines, of which `#L` holds runs and `#D` comments.
import { centredBox } from '../cells/box';
import type { Tree } from '../cells/tree';
import { translated } from '../cells/tree-algebra';
import { boundsOf } from '../cells/tree-queries';
import { show } from '../errors';
import type { Pattern } from '../pattern';
import { REACH } from './read-runs';
import type { Reading } from './reading';
import { LongRunCanvas } from './run-canvas';
import { after, type Line } from './source';

/** The families whose rules are written as Golly writes them. */
const GAMES = /^(Life|Generations|Larger than Life)$/i;
/** The two of MCell's own tables that Golly knows. The first may go on, with three states renumbered. */
const HISTORY = '1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2';
const LIFE = /^1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1(,0)*,?$/;
const RENUMBERED: Readonly<Record<number, number>> = { 3: 5, 5: 3, 8: 4 };

const ITEM = /(\d*)([a-j]?[A-X]|[.$])|\S/g;

export function readMCell(reading: Reading): Pattern {
  const { source } = reading;
  const [fields, body] = [new Map<string, Line>(), [] as Line[]];
  while (source.skipSpace()) {
    const line = source.line();
    const [tag, key] = /^#([A-Z]*)/.exec(line.text.slice(0, 12).toUpperCase()) ?? [];
    if (!tag) throw source.error("Each line of an MCell file starts with '#'", line.at);
    const [value, earlier] = [after(line, tag.length), fields.get(key)];
    if (key === 'L') body.push(value);
    else if (key === 'D') reading.comment(line.text.slice(3));
    // A long rule goes on in a second line.
    else if (key === 'RULE' && earlier)
      fields.set(key, { ...earlier, text: earlier.text + value.text });
    else fields.set(key, value);
  }
  const rule = ruleOf(reading, fields);
  reading.setRule(2, { ...rule, text: rule.text + suffixOf(reading, fields) });
  const isRenumbered = fields.get('RULE')?.text.startsWith(`${HISTORY},`);
  const renumbered = isRenumbered ? RENUMBERED : {};
  return reading.finish(() => placed(reading, readBody(reading, body, renumbered)));
}

function ruleOf({ source, override }: Reading, fields: ReadonlyMap<string, Line>): Line {
  const [game, rule = { text: 'B3/S23', at: 0 }] = [fields.get('GAME'), fields.get('RULE')];
  if (fields.has('GOLLY')) return fields.get('GOLLY')!;
  if (rule.text.startsWith(HISTORY)) return { ...rule, text: 'LifeHistory' };
  if (LIFE.test(rule.text)) return { ...rule, text: 'B3/S23' };
  if (!game || GAMES.test(game.text) || override !== undefined) return rule;
  throw source.error(
    `MCell's family ${show(game.text)} is not supported; add a line '#GOLLY' with a rule that acts alike`,
    game.at,
  );
}

function suffixOf({ source }: Reading, fields: ReadonlyMap<string, Line>): string {
  const board = fields.get('BOARD');
  if (!board) return '';
  const [, width, height] = /^(\d+)\s*x\s*(\d+)$/i.exec(board.text) ?? [];
  if (!width)
    throw source.error(`Expected a size such as 80x60, but found ${show(board.text)}`, board.at);
  return `:${Number(fields.get('WRAP')?.text) ? 'T' : 'P'}${width},${height}`;
}

/** Runs as in RLE, save that `a` to `j` are the prefixes, and that nothing marks the end. */
function readBody(reading: Reading, body: readonly Line[], renumbered: typeof RENUMBERED): Tree {
  const { source, rule } = reading;
  const canvas = new LongRunCanvas(2, rule.states);
  let [x, y] = [0, 0];
  for (const { text, at } of body) {
    for (const { 0: item, 1: digits, 2: tag, index } of text.matchAll(ITEM)) {
      source.at = at + index;
      const count = Number(digits || 1);
      if (!tag || count === 0)
        throw source.error(`Expected a run such as 3A, but found ${show(item)}`);
      if (Math.max(x, y) + count > REACH)
        throw source.error('The cells spread past the limit of 2^52');
      if (tag !== '$' && tag !== '.') {
        const prefix = tag.length > 1 ? 24 * (tag.charCodeAt(0) - 96) : 0;
        const written = prefix + tag.charCodeAt(tag.length - 1) - 64;
        const state = renumbered[written] ?? written;
        // MCell colours live cells by their age, and saves those colours as states.
        const isColour = state >= rule.states && reading.override === undefined;
        canvas.moveTo([x, y]);
        canvas.run(x, count, isColour ? 1 : reading.stateOf(state, source.at));
      }
      [x, y] = tag === '$' ? [0, y + count] : [x + count, y];
    }
  }
  return canvas.toTree();
}

/** Golly moves the cells from a grid's corner by half the room that they leave, rounded up. */
function placed({ grid }: Reading, tree: Tree): Tree {
  const bounds = boundsOf(tree);
  if (!grid || !bounds) return tree;
  const offset = centredBox(grid.shape).min.map((first, axis) => {
    if (first === -Infinity) return 0n;
    return BigInt(first) + (BigInt(grid.shape[axis]) - bounds.max[axis] + bounds.min[axis]) / 2n;
  });
  return translated(tree, offset);
}
