// Golly's y runs upwards inside, so the centre of its root is the corner of cell (0, 1), not (0, 0).
import { translated } from '../cells/tree-algebra';
import { type Pattern, treeOf } from '../pattern';
import type { Draft } from './draft';
import { readNodes, writeNodes } from './nodes';
import { ruleIn, taggedNotes } from './notes';
import { Output } from './output';
import { gollyRule } from './rle';
import { after, type Line } from './source';

export function readMacrocell(draft: Draft): Pattern {
  const { source } = draft;
  let rule: Line | undefined;
  source.skipLine();
  while (source.skipSpace() && source.peek() === '#') {
    const line = source.line();
    if (ruleIn(line)) rule = ruleIn(line);
    else if (/^#G[\s\d]/.test(line.text)) draft.generation = draft.count(after(line, 2));
    else if (!line.text.startsWith('#FRAMES')) draft.tagged(line);
    else throw source.error("This is one of Golly's timelines; save one of its frames", line.at);
  }
  draft.settle(2, rule);
  return draft.finish(() => {
    const tree = readNodes(draft, 2);
    if (!source.done) throw source.unexpected('a node');
    return translated(tree, [0n, 1n]);
  });
}

export function writeMacrocell(pattern: Pattern): Uint8Array {
  const { generation } = pattern.exact;
  const output = new Output().lines([
    '[M2] (game-of-life-n)',
    `#R ${gollyRule(pattern)}`,
    ...(generation > 0n ? [`#G ${generation}`] : []),
    ...taggedNotes(pattern),
  ]);
  // Golly's HashLife reads only pictures, and its other algorithms only states.
  const pictures = pattern.rule.states === 2;
  return writeNodes(output, translated(treeOf(pattern), [0n, -1n]), { pictures }).done();
}
