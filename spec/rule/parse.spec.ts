import fc from 'fast-check';
import { Set as ValueSet } from 'immutable';
import { createBoard, LifeError, parseRule, stencil } from '../../lib';
import { ruleName } from '../../lib/discover/object-id';
import { lawOf } from '../../lib/rule/bind';
import { NAMED_RULES } from '../../lib/rule/names';
import { gollyRule3D } from '../../lib/rule/parse';
import { range, rulesWithMeaning } from './arbitraries';

const LIFE_MAP =
  'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA';

describe('spellings of one rule', () => {
  it.each([
    [
      'B3/S23',
      'b3s23',
      'S23/B3',
      '23/3',
      'B3/23',
      '3/S23',
      'B33/S32',
      ' B3 / S23 ',
      'B3_S23',
      'B3, S23',
      'B3/S2,3',
      'B3/S2-3',
      'B3/S2–3',
      'B3/S2 3',
      'B3/S23,',
      '23/3/2',
      'E2,3/3',
      'Life',
      "Conway's Life",
      '1,3,3,3,4',
      'R1,C0,M0,S2..3,B3..3,NM',
      'r1,c2,s2-3,b3',
      'B3aceijknqry/S23',
      'R1,C2,T0,3=1,4=0/0,2=1,4=0',
      LIFE_MAP,
      `${LIFE_MAP}==`,
      { birth: [3], survival: new Set([3, 2]) },
      { byCount: (state, live) => +(live === 3 || (state && live === 2)) },
      { birth: [3], survival: [2, 3], neighbourhood: stencil(2).reverse() },
    ],
    ['B2/S', '/2', 'B2', 'Seeds'],
    ['B/S', '/'],
    ['B3,6/S2,3', 'B36/S23', 'highlife'],
    ['B3,6..8/S3,4,6..8', 'Day & Night', 'day-and-night', '34678/3678'],
    ['/2/3', "Brian's Brain", 'brians_brain', 'Brian’s Brain', 'B2/S/3', { birth: [2], states: 3 }],
    ['3..5/2/4', '345/2/4', 'B2/S345/4', 'B2/S345/C4', 'B2/S345/G4', 'g4b2s345', 'S345/B2/C4'],
    ['B2/S013V', '013/2v', 'R1,C0,S0,1,3,B2,NN', 'R1,C0,S0,1,3,B2,N+'],
    ['B2/S34H', 'R1,C0,S3-4,B2,NH', { birth: [2], survival: [3, 4], neighbourhood: 'hexagonal' }],
    ['B2-a/S12', 'b2-as12', '12/2-a', 'B2cekin/S12', 'B2-A/S1ce2'],
    [
      'R5,C0,M1,S34..58,B34..45,NM',
      '5,34,45,34,58',
      'R5,C2,S33-57,B34-45',
      'R5,C1,M0,S33..57,B34..45,NM',
      "Bosco's rule",
    ],
    ['R4,C0,M1,S41..81,B41..80,NM', 'R4,C0,M1,S41..81,B41..81,NM'],
    ['R2,C0,M1,S3..4,B3..3,NN', '23/3 V 2'],
    [
      'R2,C2,S2,3,B3,N@54422a',
      { birth: [3], survival: [2, 3], neighbourhood: ([x, y]) => Math.abs(x * y) === 2 },
    ],
    ['3D4,5/5', '4555', 'Life 4555', '4,5,5,5', '3d4..5/5', '4-5/5/2/M'],
    ['3D0..6/1,3F', '3D0..6/1,3V', '0-6/1,3/2/N', '0-6/1,3/2/VN', 'Crystal'],
    ['4/4/5/M', '445', '4 / 4 / 5 / m'],
    ['W30', 'w30', 'Rule 30'],
  ])('come to %s', (canonical, ...others) => {
    const rules = [canonical, ...others].map((spec) => parseRule(spec));
    expect(rules.map(String)).toEqual(rules.map(() => canonical));
    expect(ValueSet(rules).size).toBe(1);
  });

  it('are equal even where only one implies its dimensions', () => {
    expect(parseRule('4555').equals(parseRule('B5/S45', 3))).toBe(true);
    expect(parseRule('W90').equals(parseRule('B1/S1'))).toBe(true);
    expect(
      ['4555', '3D4/4', '445', 'W30', 'B2-a/S12', 'B2/S3H', 'B5/S45', 'Bosco'].map(
        (text) => parseRule(text).dimensions,
      ),
    ).toEqual([3, 3, 3, 1, 2, 2, undefined, undefined]);
  });

  it("include Golly's, for files", () => {
    expect(['HighLife', 'Star Wars', 'B2/S13V'].map((text) => parseRule(text).toString(2))).toEqual(
      ['B36/S23', '345/2/4', 'B2/S13V'],
    );
    expect(['Life', '5766', '3D4/4C', '445'].map((text) => gollyRule3D(parseRule(text)))).toEqual([
      '3D2,3/3',
      '3D5..7/6',
      '3D4/4C',
      undefined,
    ]);
  });
});

it('spells no survival for 2D programs as HROT, and for ids as it always was', () => {
  const rule = parseRule('R2,C0,S,B3');
  expect(rule.toString(2)).toBe('R2,C2,S,B3,NM');
  expect(ruleName(rule, 2)).toBe('R2,C0,M1,S0..0,B3..3,NM');
  expect(parseRule(ruleName(rule, 2)).equals(rule)).toBe(true);
});

it.each(['Conway--', '-Life', 'High--Life', "Seeds'", '4-45'])('takes %s for no name', (text) => {
  expect(() => parseRule(text)).toThrow(/Cannot read the rule/);
});

it('tells all the named rules apart, and Jest does too', () => {
  const rules = Object.keys(NAMED_RULES).map((name) => parseRule(name));
  expect(ValueSet(rules).size).toBe(rules.length);
  rules.slice(1).forEach((rule, i) => expect(rule).not.toEqual(rules[i]));
  expect(rules.every(Object.isFrozen)).toBe(true);
});

describe('a canonical string', () => {
  it('gives its rule back', () => {
    fc.assert(
      fc.property(rulesWithMeaning, ({ spec, dimensions }) => {
        const rule = parseRule(spec, dimensions);
        fc.pre(rule.isCompiled);
        for (const text of [
          `${rule}`,
          rule.toString(dimensions),
          JSON.parse(JSON.stringify(rule)),
        ]) {
          const again = parseRule(text, dimensions);
          expect([again.equals(rule), again.hashCode()]).toEqual([true, rule.hashCode()]);
          expect(lawOf(again, dimensions)).toEqual(lawOf(rule, dimensions));
          expect(text).not.toMatch(/[\s:]/);
        }
        expect(`${parseRule(`${rule}`)}`).toBe(`${rule}`);
      }),
      { numRuns: 400 },
    );
  });

  it('means the same in every dimension that the rule fits', () => {
    const counts = fc.array(fc.oneof(fc.nat(9), fc.nat(30), fc.nat(300)), { maxLength: 3 });
    const code = fc.record({
      birth: counts,
      survival: counts,
      states: fc.constantFrom(2, 3),
      neighbourhood: fc.constantFrom('moore', 'vonNeumann'),
    });
    fc.assert(
      fc.property(code, (spec) => {
        const rule = parseRule(spec);
        const most = Math.max(0, ...spec.birth, ...spec.survival);
        const fits = (n) => most <= (spec.neighbourhood === 'moore' ? 3 ** n - 1 : 2 * n);
        return range(1, 16)
          .filter(fits)
          .every((n) => parseRule(`${rule}`, n).equals(rule));
      }),
      { numRuns: 300 },
    );
  });

  it('keeps huge counts as ranges', () => {
    expect(`${parseRule('B1..43046720/S43046720', 16)}`).toBe('B1..43046720/S43046720');
    expect(lawOf(parseRule('R500,C0,M0,S9..1002000,B7..7,NM'), 2).transition.bands[1]).toEqual([
      { from: 0, next: 0 },
      { from: 9, next: 1 },
    ]);
    expect(`${parseRule({ birth: [1], neighbourhood: [[5000, -1]] })}`).toBe(
      'R5000,C2,S,B1,N(5000,-1)',
    );
  });
});

describe('digits and numbers', () => {
  it.each([
    ['B5/S45', 3, [5], [4, 5]],
    ['B36/S23', 3, [3, 6], [2, 3]],
    ['B14/S13', 2, [1, 4], [1, 3]],
    ['B1,4/S13', 3, [1, 4], [13]],
    ['B14..14/S13', 3, [14], [13]],
    ['B014/S13', 3, [0, 1, 4], [1, 3]],
    ['E13/14', 3, [14], [13]],
    ['3D13/14', 3, [14], [13]],
    ['13/14/2/M', 3, [14], [13]],
    ['B3/S23', 3, [3], [2, 3]],
    ['B3,S23', 3, [3], [2, 3]],
    ['23/3', 16, [3], [2, 3]],
    ['B9/S', 3, [9], []],
    ['proportional', 2, [3], [2, 3]],
    ['proportional', 3, range(9, 11), range(5, 11)],
    ['Proportional', 4, range(25, 34), range(15, 34)],
  ])('reads %s in %iD', (text, dimensions, birth, survival) => {
    expect(parseRule(text, dimensions).key).toBe(parseRule({ birth, survival }).key);
  });

  it('refuses a rule with two meanings, and shows both', () => {
    expect(() => createBoard({ dimensions: 3, rule: 'B14/S13' })).toThrow(
      /B1,4\/S1,3 .* B14\.\.14\/S13/,
    );
    expect(() => parseRule('B36/S23', 4)).toThrow(/B3,6\/S2,3 .* B36\.\.36\/S23/);
  });

  it("leaves 'proportional' open until it meets a grid", () => {
    expect(`${createBoard({ dimensions: 3, rule: parseRule('proportional') }).rule}`).toBe(
      'B9..11/S5..11',
    );
  });
});

it.each([
  ['', 2, /no known notation/],
  [23, 2, /but got 23/],
  [null, 2, /but got null/],
  ['23', 2, /'23' could be birth or survival/],
  ['B3/B2', 2, /'B2' repeats a letter/],
  ['B3/S23/x', 2, /'x' is not a number of states/],
  ['B3/S23/V', 2, /a second slash needs a number of states/],
  ['B9/S23', undefined, /does not fit 2D, and in 3D it has two meanings/],
  [parseRule({ byCount: (_, live) => +(live === 3) }), 3, /worked out for 2D; give parseRule/],
  [{ birth: null, byCount: () => 0 }, 2, /exactly one of/],
  ['B3/S23/3/4', 2, /'4' comes after the last part/],
  ['23/3/257', 2, /from 2 to 256, but got 257/],
  ['B3/S5..2', 2, /'5..2' runs backwards/],
  ['B3/S2;3', 2, /'2;3' is neither a count nor a range/],
  ['B39/S23', 2, /birth on 9, but a cell has only 8 neighbours/],
  ['B3/S25V', 2, /survival on 5, but a cell has only 4/],
  ['B3/S23V', 1, /birth on 3, but a cell has only 2/],
  ['B2q/S', 2, /'q' is not a Hensel letter of 2, which has aceikn/],
  ['B2a/S2V', 2, /Hensel letters need the 8 Moore or 6 hexagonal neighbours, not 'V'/],
  ['B2a/S2H', 2, /'a' is not a Hensel letter of 2, which has mop/],
  ['B2-a/S12', 3, /does not fit 3D: it is a 2D rule/],
  ['4555', 2, /a 3D rule; for the same counts in any dimension, write B5\/S4,5/],
  ['W30', 2, /a 1D rule/],
  ['W256', 1, /from 0 to 255, but got 256/],
  ['3D4', 3, /'4' is not survival\/birth/],
  ['3D4/4Q', 3, /'Q' is not one of the neighbourhoods/],
  ['3D4/13E', 3, /birth on 13, but a cell has only 12/],
  ['4/4/5/Q', 3, /'Q' is not one of the neighbourhoods/],
  ['MAPAAAA', 2, /but 4 characters follow/],
  ['R0,C0,S1,B1', 2, /radius R must be/],
  ['R2,C0,S1', 2, /needs both S and B/],
  ['R2,C0,S1,B1,Q3', 2, /'Q3' is not one of the fields/],
  ['R2,C0,S1,S2,B1', 2, /'S2' repeats the field S/],
  ['R1,C0,S1,B1,NW11110111', 2, /'NW11110111' needs 9 weights/],
  ['R1,C0,S1,B1,NG', 2, /is Gaussian/],
  ['R1,C0,S1,B1,NL', 2, /triangular/],
  ['B3/S23L', 2, /triangular/],
  ['B4/S345LE', 2, /triangular/],
  ['LifeInvestigator', 2, /Investigator rules are not supported/],
  ['345/2/4History', 2, /History goes after a rule of two states/],
  ['R2,C0,S1,B1,N@ff', 2, /needs 6 hex digits/],
  ['R1,C3,T0/1', 2, /2 rows for 3 states/],
  ['R1,C3,T0/1,4=0,2=1/0', 2, /row '1,4=0,2=1'/],
  ['R1,C3,T0/0/2,9=1', 2, /a change at 9/],
  ['R500,C0,S1,B1', 16, /over 2\^53 neighbours/],
  ['Codd', 2, /'Codd' is not a known name.* give the text of its .rule file/],
  ['Langtons-Loops', 2, /'Langtons-Loops' is not a known name/],
  ['BBW', 3, /'BBW' is not a known name/],
  [{}, 2, /exactly one of/],
  [{ birth: [3], byCount: () => 0 }, 2, /exactly one of/],
  [{ birth: [3], survive: [2] }, 2, /Unknown key 'survive'/],
  [{ birth: '36' }, 2, /birth must be a list of counts/],
  [{ birth: [-1] }, 2, /but got -1/],
  [(state) => state, 13, /handed 1594322 neighbours, past the limit of 1048576; use byCount/],
  [{ byCell: 'life' }, 2, /byCell must be a function/],
  [
    { byCount: (state, live) => (live > 6 ? 2 : state) },
    2,
    /state 0 with 7 live neighbours.* got 2/,
  ],
  [{ byCount: () => 0, radius: 500 }, 3, /needs more than \d+ calls/],
])('points at the fault in %j', (spec, dimensions, message) => {
  expect(() => parseRule(spec, dimensions)).toThrow(message);
  expect(() => parseRule(spec, dimensions)).toThrow(LifeError);
});

it('gives a rule that round-trips, or a LifeError, for any mistyped string', () => {
  const pieces = fc.constantFrom(
    ...'BSRCMNTVHEWg/,-:*+()@=0123489ack'.split(''),
    '..',
    '3D',
    'MAP',
    '',
  );
  const start = fc.constantFrom(
    ...Object.values(NAMED_RULES),
    'R1,C3,T0/2,1=1/0,N(1,0)(0,2)',
    '3D4/4E',
    'B3/S23:K4*+1,4',
  );
  fc.assert(
    fc.property(
      start,
      fc.array(fc.tuple(fc.nat(30), fc.nat(2), pieces), { maxLength: 3 }),
      (text, edits) => {
        const typed = edits.reduce(
          (s, [at, cut, piece]) =>
            s.slice(0, at % (s.length + 1)) + piece + s.slice((at % (s.length + 1)) + cut),
          text,
        );
        let rule;
        try {
          rule = parseRule(typed);
        } catch (error) {
          return error instanceof LifeError;
        }
        return parseRule(`${rule}`).equals(rule);
      },
    ),
    { numRuns: 2000 },
  );
});
