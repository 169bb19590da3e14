/** The library's errors advise functions and options, where the studio must name its controls. */
const REWORDINGS: readonly [library: RegExp, studio: string][] = [
  [
    /; name a bounded grid, as in .*/,
    '; choose Edges other than Unbounded, and a Shape that is not vast',
  ],
  [/; use a smaller grid, or createPattern.*/, '; choose a smaller Shape'],
  [
    /, and a pattern has at most (\d+) dimensions; read it with parseBoard/,
    ', and the studio shows at most $1 dimensions',
  ],
  [/; give the rule that it was made under \(--rule\), or save/, '; save'],
  [
    /^A number would round the pattern's \w+, past 2\^53;.*/,
    'The pattern reaches too far for this: past 2^53 cells',
  ],
  [/; read part of them with crop or sample.*/, '; select a part of them'],
  [/; go on from its cells\(\) to count afresh/, '; choose Unbounded under Edges to go further'],
  [
    /^.*This is not UTF-8 text; if it is a pattern saved as UTF-16, save it as UTF-8/,
    'This is not a pattern file. If it is text, save it again as plain text',
  ],
  [
    /for a rule table, give the text of its .rule file/,
    'for a rule table, drop its .rule file on the page',
  ],
  [/; choose the entry from /, '; unpack it, and open one of '],
  [/; step the board on the CPU instead/, ', so the CPU goes on stepping'],
  [/step it on the CPU/, 'switch off Step on the GPU'],
];

export const inStudioWords = (message: string): string =>
  REWORDINGS.reduce((text, [library, studio]) => text.replace(library, studio), message);

export const withCommas = (count: number | bigint): string => count.toLocaleString('en');

export const plural = (count: number | bigint, noun: string): string =>
  `${withCommas(count)} ${noun}${Number(count) === 1 ? '' : 's'}`;
