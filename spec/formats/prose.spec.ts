import { createPattern, formatPattern, parsePattern } from '../../lib';
import { GLIDER, read, refusal } from './helpers';

const glider = createPattern({ alive: GLIDER, name: 'Glider' });

const FILES = {
  ...Object.fromEntries(
    ['rle', 'rlen', 'macrocell', 'plaintext', 'life105', 'life106'].map((format) => [
      format,
      formatPattern(glider, format).trimEnd(),
    ]),
  ),
  'bare runs': 'bo$2bo$\n3o!',
  'bare picture': '.O.\n..O\nOOO',
  puzzle: '.#.\n..#\n###',
  csv: `x,y\n${GLIDER.join('\n')}`,
  json: JSON.stringify({ dimensions: 2, coords: GLIDER }, undefined, 2),
};

describe.each([
  ['in a forum post', (text) => `Voilà, see [code]${text}[/code] and enjoy.`],
  ['in Markdown', (text) => `Look at \`this\`:\n\n\`\`\`rle\n${text}\n\`\`\`\nIt moves.`],
  ['in HTML', (text) => `<pre><code class="a">${text}</code></pre>`],
  ['below a sentence', (text) => `Here is what I found.\n\n${text}`],
  ['quoted twice', (text) => `Yesterday you wrote:\n${text.replace(/^/gm, '> > ')}\n>`],
])('%s', (_, wrap) => {
  test.each(Object.entries(FILES))('%s is a glider', (_, text) => {
    expect(read(wrap(text))).toEqual(GLIDER);
  });
});

test.each([
  'Try this: x = 3, y = 3\nbo$2bo$3o!',
  'Try: bo$2bo$3o!',
  'With `o` for alive and `x = 3` wide:\nx = 3, y = 3\nbo$2bo$3o!',
  'With `o` for alive:\nbo$2bo$3o!',
  'Try `bo$2bo$3o!` now',
  'x = 3, y = 3 bo$2bo$3o!',
  'x = 3, y = 3, rule = B3/S23 bo$2bo$3o!',
  'x\u00a0=\u00a03, y = 3, rule = B3 / S23 bo $2bo$ 3o! Enjoy',
  '#N Glider x = 3, y = 3, rule = Life bo$2bo$3o!',
  'Try this: x = 3, y = 3\nbo$2bo$3o!\nor this:\nx = 1, y = 1\no!',
  'It starts at x = 4, y = 5\nx = 3, y = 3\nbo$2bo$3o!',
  'I took `3o!` out of this:\nx = 3, y = 3\nbo$2bo$3o!',
  'This is in B3/S23, or Life:\nbo$2bo$3o!',
  Buffer.from('Fr\xe5n Ekstr\xf6m: x = 3, y = 3 bo$2bo$3o!', 'latin1'),
])('%j is a glider', (text) => expect(parsePattern(text).equals(glider)).toBe(true));

test('sentences are kept as comments, and fences are not', () => {
  const { comments } = parsePattern('Hello.\nTry this: [code]#C A `glider`\nbo$2bo$3o![/code]');
  expect(comments).toEqual(['Hello.', 'Try this:', 'A `glider`']);
});

test.each([
  ['a damaged first row of runs', 'bo$2b?o$\n3o!', /^1:6 Expected a count/],
  ['a damaged first row of a picture', 'Look:\n.Q.\n..O\nOOO', /^2:1 '\.Q\.' does not start/],
  ['a first row with a stray letter', 'ooi\nooo', /does not start/],
  ['a rule above a puzzle', 'Under Seeds:\n##', /may give the rule/],
  ['a rule in a sentence', 'This one is in B36/S23:\n3o!', /^1:1 This line may give the rule/],
  ["a rule's name", 'In HighLife: bo$2bo$3o!', /^1:1 This line may give the rule/],
  ['a rule alone', 'rule = B36/S23\n3o!', /^1:1 .* does not start/],
  ['a word that could be runs', 'Kind regards,\nbob', /cut short/],
  ['a table of other numbers', 'generation,population\n0,5\n1,6', /does not start/],
  ['a table of other small numbers', 'row col\n0 1\n1 2', /does not start/],
  ['an ellipsis', 'Well\n...', /holds no pattern/],
  ['a > among the cells', 'x = 3, y = 3\nbo$2bo>3o!', /^2:7 Expected/],
])('%s is refused', (_, text, message) => expect(refusal(text)).toMatch(message));
