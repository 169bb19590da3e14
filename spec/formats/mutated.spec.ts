import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { catalogue, createBoard, formatPattern } from '../../lib';
import { parseFile } from '../../lib/formats/parse';
import { LifeError } from '../../lib/errors';

const gun = catalogue('gosper-gun').translate([-9, 4]);
const soup = (options) => createBoard({ random: { seed: 1 }, ...options });

const FILES = {
  ...Object.fromEntries(
    ['rle', 'macrocell', 'plaintext', 'life105', 'life106'].map((format) => [
      format,
      formatPattern(gun, format),
    ]),
  ),
  'multi-state rle': formatPattern(soup({ size: 8, rule: '345/2/40', edges: 'klein' }).step(2)),
  'multi-state macrocell': formatPattern(soup({ size: 6, rule: '345/2/4' }).step(2), 'macrocell'),
  rle3: formatPattern(soup({ size: 4, rule: '4555' }), 'rle3'),
  rlen: readFileSync(`${__dirname}/samples/version-1.rlen`),
  'rlen nodes': readFileSync(`${__dirname}/samples/version-1-nodes.rlen`),
  'rlen board': formatPattern(soup({ size: 2, dimensions: 7 }), 'rlen'),
  apgcode: 'xp15_4r4z4r4',
  id: formatPattern(catalogue('glider-4555'), 'apgcode'),
  gzip: gzipSync(formatPattern(gun)),
};

const insertion = fc.oneof(
  fc.constantFrom(...'0129bo$/!.*#=,-+:[] \n\rAxyz', '', '', '99999999999999999999', '4294967296'),
  fc.nat(255).map((byte) => String.fromCharCode(byte)),
);
const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.constantFrom(0, 1, 1, 2, 9, 9999), insertion),
  {
    minLength: 1,
    maxLength: 3,
  },
);

test.each(Object.entries(FILES))(
  'a mutated %s gives cells that can be saved, or our own error',
  (_, file) => {
    const outcomes = new Set();
    fc.assert(
      fc.property(edits, (changes) => {
        const text = changes.reduce((old, [place, cut, added]) => {
          const at = place % (old.length + 1);
          return old.slice(0, at) + added + old.slice(at + cut);
        }, Buffer.from(file).toString('latin1'));
        let cells;
        try {
          cells = parseFile(Buffer.from(text, 'latin1'));
        } catch (error) {
          if (!(error instanceof LifeError)) throw error;
        }
        outcomes.add(cells ? 'read' : 'refused');
        return !cells || parseFile(formatPattern(cells, 'rlen')).equals(cells);
      }),
      { seed: 4, numRuns: 300 },
    );
    expect(outcomes.size).toBe(2);
  },
);
