// Golly's y runs upwards inside, so the centre of its root is the corner of cell (0, 1), not (0, 0).
import { TreeCells } from '../cells/tree-cells';
import type { Pattern } from '../pattern';
import { ruleToStore, storedRule } from '../rule/arrangement';
import type { Parts } from '../space/parts';
import { ruleIn } from './header';
import { readNodes, writeNodes } from './nodes';
import { taggedNotes } from './notes';
import { Output } from './output';
import type { Reading } from './reading';
import { after, type Line } from './source';
import { tableComments } from './tables';
import { gollyRule } from './write-rle';

const OWN_HEADER = '[M2] (game-of-life-n)';

export function readMacrocell(reading: Reading): Pattern {
  const { source } = reading;
  let rule: Line | undefined;
  const isOwn = source.line().text === OWN_HEADER;
  for (const line of source.hashLines()) {
    if (ruleIn(line)) rule = ruleIn(line);
    else if (/^#G[\s\d]/.test(line.text)) reading.generation = reading.generationIn(after(line, 2));
    else if (!line.text.startsWith('#FRAMES')) reading.note(line);
    else throw source.error("This is one of Golly's timelines; save one of its frames", line.at);
  }
  // Only files written here hold a rule in its stored spelling.
  reading.setRule(2, rule && isOwn ? { ...rule, text: storedRule(rule.text) } : rule);
  const draw = () => {
    const tree = readNodes(reading, 2);
    if (!source.done) throw source.unexpected('a node');
    return tree;
  };
  return reading.finish(draw, [0n, 1n]);
}

export function writeMacrocell(parts: Parts): Uint8Array {
  const { generation } = parts;
  const output = new Output().lines([
    OWN_HEADER,
    `#R ${ruleToStore(gollyRule(parts))}`,
    ...(generation > 0n ? [`#G ${generation}`] : []),
    ...taggedNotes(parts.notes),
    ...tableComments(parts.rule),
  ]);
  // Golly's HashLife reads only pictures, and its other algorithms only states.
  const pictures = parts.rule.states === 2;
  const { tree } = TreeCells.of(parts.cells).translated([0n, -1n]);
  return writeNodes(output, tree, { pictures }).done();
}
