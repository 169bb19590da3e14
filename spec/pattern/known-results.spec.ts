import { ACORN, cellsOf, drawn, GLIDER, ofDigits, R_PENTOMINO } from './helpers';

describe.each([undefined, 'tiles', 'hashlife'] as const)('with the engine %s', (engine) => {
  const populations = (start, count) =>
    Array.from({ length: count }, (_, i) => start.step(i + 1, { engine }).population);

  it('runs methuselahs to their ends, as Golly does', () => {
    expect(drawn(R_PENTOMINO).step(1103, { engine }).population).toBe(116);
    expect(drawn(ACORN).step(5206, { engine }).population).toBe(633);
  });

  it('gives the counts of Advent of Code 2020, day 17', () => {
    const start = ofDigits('100 210 020 120 220');
    expect(populations(start, 6)).toEqual([11, 21, 38, 58, 101, 112]);
    expect(populations(start.lift(4), 6)).toEqual([29, 60, 320, 188, 1056, 848]);
  });

  it("gives the counts of npm's cellular-automata", () => {
    expect(populations(ofDigits('000 100 010 110', '4/4/5/M'), 7)).toEqual([
      12, 28, 36, 40, 40, 32, 32,
    ]);
    expect(populations(ofDigits('000', '0-6/1,3/2/N'), 8)).toEqual([
      7, 13, 43, 49, 79, 133, 259, 313,
    ]);
  });

  it('keeps positions', () => {
    const blinker = drawn('OOO').translate([10, -3]);
    expect(cellsOf(blinker.step(1, { engine })).join(' ')).toBe('11,-4 11,-3 11,-2');
    expect(cellsOf(drawn('OO', 'B2/S').step(1, { engine })).join(' ')).toBe('0,-1 1,-1 0,1 1,1');
    expect(cellsOf(drawn('OOO/OOO/OOO', 'B/S8').step(1, { engine }))).toEqual([[1, 1]]);
  });

  it('moves a glider by 2^18 in 2^20 generations', () => {
    const moved = drawn(GLIDER).translate([2 ** 18, 2 ** 18]);
    expect(
      drawn(GLIDER)
        .step(2 ** 20, { engine })
        .equals(moved),
    ).toBe(true);
  });

  it('keeps two blocks a million cells apart in a megabyte', () => {
    const blocks = drawn('OO/OO').union(drawn('OO/OO').translate([1e6, 1e6]));
    expect(blocks.step(10n ** 20n, { engine, memory: 2 ** 20 }).equals(blocks)).toBe(true);
  });
});

it.each([
  ['4555', ofDigits('000 300 010 310 120 220 101 201 111 211'), 4n, [0, 1, 1]],
  ['5766', ofDigits('010 110 021 121 002 102 012 112 022 122'), 4n, [0, 1, 1]],
  ['5655', ofDigits('120 030 230 140 240 131 141 102 003 203 113 104 204 114'), 7n, [0, 1, 1]],
  ['B12/S11..15', drawn(GLIDER).lift(4, { thickness: 2 }), 4n, [1, 1, 0, 0]],
])('flies the %s glider for 2^60 generations', (rule, cells, period, displacement) => {
  const ship = cells.withRule(rule);
  const after = (laps) => ship.translate(displacement.map((by) => BigInt(by) * laps));
  expect(ship.step(period).equals(after(1n))).toBe(true);
  const [laps, rest] = [2n ** 60n / period, 2n ** 60n % period];
  expect(ship.step(2n ** 60n).equals(after(laps).step(rest))).toBe(true);
});

it('counts all 3^n - 1 neighbours, up to 6D', () => {
  for (let n = 1; n <= 6; n++) {
    const rule = { birth: [], survival: [3 ** n - 1] };
    const cube = ofDigits('0 1 2', { birth: [], survival: [] }).lift(n, { thickness: 3, rule });
    expect(cellsOf(cube.step())).toEqual([Array(n).fill(1)]);
  }
});
