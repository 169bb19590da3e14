// Every pattern in Debian's golly package either matches bgolly or is refused for a stated reason.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { catalogue, formatPattern, parsePattern } from '../../lib';
import { bgolly, cellsOfRle, cropped } from './bgolly';
import { cellsOf } from '../formats/helpers';

const files = execFileSync('dpkg', ['-L', 'golly'], { encoding: 'utf8' })
  .split('\n')
  .filter((path) => /\/Patterns\/.*\.\w+$/.test(path))
  .map((path) => {
    const bytes = readFileSync(path);
    const text = (bytes[0] === 0x1f ? gunzipSync(bytes) : bytes).toString('latin1');
    const rule = /^(?:x ?=.*rule ?= ?|#R )(\S+)/m.exec(text)?.[1] ?? 'B3/S23';
    const name = path.split('/Patterns/')[1];
    return { name, bytes, text, rule, reason: reasonToRefuse(name, text, rule) };
  });

/** Told from the file alone, so that a file which we fail to read cannot excuse itself. */
function reasonToRefuse(name, text, rule) {
  if (name.endsWith('.mcl')) return /MCell/;
  if (name.endsWith('.zip')) return /zip archive/;
  if (name.endsWith('.lua')) return /does not start RLE/;
  if (/^w\d+$/i.test(rule)) return /Wolfram's rules are 1D/;
  if (/^B0/.test(rule)) return /fill unbounded space/;
  if (/^LifeHistory/.test(rule))
    return /^[^#x].*F/m.test(text.replace(/!.*/s, '')) ? /State 6/ : undefined;
  return /^([BS]\d|R\d+,|\d*\/)/.test(rule) ? undefined : /Cannot read the rule/;
}

function algorithmFor({ rule, text }) {
  if (/^R\d/.test(rule)) return 'Larger than Life';
  if (/^\d*\/\d*\/\d/.test(rule)) return 'Generations';
  return text.startsWith('[M2]') ? 'HashLife' : 'QuickLife';
}

/** bgolly runs LifeHistory only from a rule table; as Life, with odd states alive, it is the same. */
function forBgolly({ text, rule }) {
  if (!rule.startsWith('LifeHistory')) return Buffer.from(text, 'latin1');
  const asLife = (line) => line.replace(/[ACE]/g, 'o').replace(/[BD.]/g, 'b');
  return text.replace('LifeHistory:', 'B3/S23:').replace(/^[^#x\r\n].*/gm, asLife);
}

const withStates = (pattern) => {
  const states = pattern.states();
  return cropped(cellsOf(pattern).map((cell, i) => [...cell, states[i]]));
};

test('the package is there', () => expect(files.length).toBeGreaterThan(300));

test.each(files.filter(({ reason }) => reason))('$name is refused', ({ bytes, reason }) => {
  expect(() => parsePattern(bytes)).toThrow(reason);
});

test.each(files.filter(({ reason }) => !reason))('$name matches after 100 generations', (file) => {
  const ours = parsePattern(file.bytes).step(100);
  const algorithm = algorithmFor(file);
  const to = algorithm === 'HashLife' ? 'mc' : 'rle';
  const written = bgolly(forBgolly(file), ours.exact.generation, { algorithm, to });
  // bgolly's macrocell files have a position. Its RLE has none, and is otherwise spelt as ours is.
  const body = (rle) => rle.replace(/^(#|x =).*|\s/gm, '');
  if (to === 'mc') expect(ours.equals(parsePattern(written))).toBe(true);
  else expect(body(formatPattern(ours)) === body(written)).toBe(true);
});

describe('bgolly reads what we write', () => {
  const gun = catalogue('gosper-gun').translate([-70, 33]);

  test.each(['rle', 'macrocell', 'life105', 'life106'])('%s, in its place', (format) => {
    const written = bgolly(formatPattern(gun, format), 45, { algorithm: 'HashLife', to: 'mc' });
    expect(parsePattern(written).equals(gun.step(45))).toBe(true);
  });

  test('plaintext', () => {
    expect(cellsOfRle(bgolly(formatPattern(gun, 'plaintext'), 45))).toEqual(
      withStates(gun.step(45)),
    );
  });

  test.each(['rle', 'macrocell'])('%s with states, a grid and a generation', (format) => {
    const start = catalogue('acorn').withRule('345/2/4:K20*,15').step(9);
    const written = bgolly(formatPattern(start, format), 40, {
      algorithm: 'Generations',
      to: 'mc',
    });
    expect(start.step(31).population).toBeGreaterThan(0);
    expect(parsePattern(written).equals(start.step(31))).toBe(true);
  });
});
