// Every pattern in Debian's golly package, zipped ones too, has the cells that bgolly gives it.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { catalogue, formatPattern, parsePattern, parseRule } from '../../lib';
import { bgolly, cellsOfRle, cropped, GOLLY_RULES } from './bgolly';
import { cellsOf } from '../formats/helpers';

/** bgolly opens no archives, so their tables are unpacked here for it. */
const unpacked = mkdtempSync(join(tmpdir(), 'life-rules-'));
afterAll(() => rmSync(unpacked, { recursive: true }));

const paths = execFileSync('dpkg', ['-L', 'golly'], { encoding: 'utf8' })
  .split('\n')
  .filter((path) => /\/Patterns\/.*\.\w+$/.test(path));

const files = paths.flatMap((path) => {
  const [name, bytes] = [path.split('/Patterns/')[1], readFileSync(path)];
  if (name.endsWith('.lua')) return [];
  if (!name.endsWith('.zip'))
    return [{ name, bytes, plain: bytes[0] === 0x1f ? gunzipSync(bytes) : bytes }];
  return Object.entries(unzipSync(bytes)).flatMap(([entry, plain]) => {
    if (entry.startsWith('__MACOSX')) return [];
    if (entry.endsWith('.rule')) writeFileSync(join(unpacked, basename(entry)), plain);
    return /\.(rle|mc)$/.test(entry) ? [{ name: `${name}/${entry}`, bytes, entry, plain }] : [];
  });
});

const installed = (name) => {
  const path = join(GOLLY_RULES, `${name}.rule`);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
};

/** How to run a file, told from its own text. bgolly's macrocell files have a position. */
function settingsFor({ plain }) {
  const text = Buffer.from(plain).toString('latin1');
  const rule = /^(?:x ?=.*rule ?= ?|#R |#GOLLY |#RULE )([^\s:]+)/m.exec(text)?.[1] ?? 'B3/S23';
  if (/^R\d/.test(rule)) return { algorithm: 'Larger than Life', to: 'rle' };
  if (/^\d*\/\d*\/\d/.test(rule)) return { algorithm: 'Generations', to: 'mc' };
  if (/^(JvN29|Nobili32|Hutton32)/.test(rule)) return { algorithm: 'JvN', to: 'mc' };
  if (text.startsWith('[M2]') && /^[BSw]\d/.test(rule)) return { algorithm: 'HashLife', to: 'mc' };
  if (/^([BS]\d|\d*\/)/.test(rule)) return { algorithm: 'QuickLife', to: 'rle' };
  return { algorithm: 'RuleLoader', to: 'mc', rules: installed(rule) ? GOLLY_RULES : unpacked };
}

const withStates = (pattern) => {
  const states = pattern.states();
  return cropped(cellsOf(pattern).map((cell, i) => [...cell, states[i]]));
};

/** bgolly's RLE has no position, and is otherwise spelt as ours is. */
const body = (rle) => rle.replace(/^(#|x =).*|\s/gm, '');

test('the package is there', () => expect(files.length).toBeGreaterThan(300));

test.each(files)(
  '$name matches at generations 1, 2 and 100, saved and reopened on the way',
  (file) => {
    const start = parsePattern(file.bytes, { rules: installed, entry: file.entry });
    const settings = settingsFor(file);
    // Golly passes over a position that is not on the first line, and we do not.
    const inPlace = (pattern) =>
      Buffer.from(file.plain).indexOf('#CXRLE') > 0 && !pattern.grid
        ? pattern.translate(pattern.bounds.min.map((at) => -at))
        : pattern;
    let ours = start;
    for (const generations of [1, 1, 98]) {
      ours = ours.step(generations);
      const written = bgolly(file.plain, ours.exact.generation, settings);
      if (settings.to === 'rle') expect(body(formatPattern(ours)) === body(written)).toBe(true);
      else
        expect(inPlace(ours).equals(inPlace(parsePattern(written, { rule: start.rule })))).toBe(
          true,
        );
      if (ours.exact.generation > start.exact.generation + 1n) continue;
      // The run goes on from a saved file, which opens with no table at hand.
      const reopened = parsePattern(formatPattern(ours, settings.to));
      expect(reopened.equals(ours)).toBe(true);
      ours = reopened;
    }
  },
);

test.each(['WireWorld', 'Langtons-Ant'])("our %s is Golly's", (name) => {
  expect(parseRule(installed(name)).equals(parseRule(name))).toBe(true);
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
