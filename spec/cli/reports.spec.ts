import { censusCsv, censusTable, sweepCsv, sweepTable } from '../../lib/cli/reports';
import { censusOf } from '../../lib/discover/census';
import { parametersFrom } from '../../lib/discover/parameters';

const census = censusOf(parametersFrom({ rule: '4555' }), {
  ranges: [[0, 1200]],
  outcomes: [
    ['settled', { count: 1199, soup: 0 }],
    ['exploded', { count: 1, soup: 7 }],
  ],
  objects: [
    {
      id: 'xs6_2x2x2.3f@B5/S4,5',
      kind: 'still-life',
      period: 1,
      population: 6,
      count: 1300,
      soup: 0,
    },
    {
      id: 'xq4_4x3x2.3ss3@B5/S4,5',
      kind: 'spaceship',
      period: 4,
      speed: '(1,1,0)c/4',
      population: 10,
      count: 2,
      soup: 31,
    },
  ],
});

test('a census prints as a table', () => {
  expect(censusTable(census).split('\n')).toEqual([
    'B5/S4,5: 1,200 soups of 10×10×10 at density 0.25, symmetry none, seed 1',
    '1,199 settled, 0 died, 1 exploded, 0 unsettled; 2 kinds of object',
    '',
    'count  kind        period  speed       population  soup  id                      name',
    '    2  spaceship        4  (1,1,0)c/4          10    31  xq4_4x3x2.3ss3@B5/S4,5',
    ' 1300  still-life       1                       6     0  xs6_2x2x2.3f@B5/S4,5',
    '    1  exploded                                       7',
    '',
  ]);
});

test('a census prints as CSV, with commas quoted', () => {
  expect(censusCsv(census).split('\n')).toEqual([
    'count,kind,period,speed,population,soup,id,name',
    '2,spaceship,4,"(1,1,0)c/4",10,31,"xq4_4x3x2.3ss3@B5/S4,5",',
    '1300,still-life,1,,6,0,"xs6_2x2x2.3f@B5/S4,5",',
    '1,exploded,,,,7,,',
    '',
  ]);
});

describe('text from a file or a flag stays text', () => {
  const holding = (text) => {
    const parameters = { ...census.parameters, seed: text, soups: 1 };
    const object = { ...census.objects[0], id: `xs4_${text}`, speed: text };
    const counts = { soups: 1, spaceships: 1, oscillators: 0, stillLifes: 0 };
    const verdict = { rule: text, behaviour: 'settling', ...counts, finds: [object] };
    return { ...census, parameters, objects: [object], rules: [verdict] };
  };

  test.each([censusTable, censusCsv, sweepTable, sweepCsv])('in a terminal: %p', (show) => {
    expect(show(holding('a\x1b[2J\x9b\r\n\tb'))).toBe(show(holding('a?[2J??  b')));
  });

  test.each([
    ['=1+1', "'=1+1"],
    ['+1', "'+1"],
    ['-1', "'-1"],
    [' @A1', "' @A1"],
    ['=F("a",1)', `"'=F(""a"",1)"`],
    ['a;=1', "a;'=1"],
  ])('in a spreadsheet: %s', (text, field) => {
    expect(censusCsv(holding(text))).toContain(`\n2,spaceship,4,${field},10,`);
    expect(sweepCsv(holding(text))).toContain(`\n${field},settling,`);
  });
});
