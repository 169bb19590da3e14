/** Does one short piece of work, at once or through a promise. */
export type Contender = () => unknown;

/**
 * The best time of each contender, in milliseconds. They take turns, because a shared machine can
 * run at half speed for a second and would otherwise slow only one of them.
 */
export async function race(contenders: readonly Contender[], rounds = 7): Promise<number[]> {
  const bests = contenders.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, contender] of contenders.entries()) {
      const start = performance.now();
      const result = await contender();
      const elapsed = performance.now() - start;
      bests[i] = Math.min(bests[i], result instanceof OwnTime ? result.milliseconds : elapsed);
    }
  }
  return bests;
}

/** What a contender returns to have only part of its run counted. */
export class OwnTime {
  constructor(readonly milliseconds: number) {}
}

export type Target = { readonly atLeast: number } | { readonly atMost: number };

export const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en');

export function heading(title: string): void {
  console.log(`\n${title}`);
}

/** Prints one row: the work, what was measured, and a figure beside its target if it has one. */
export function report(
  work: string,
  measured: string,
  figure?: number,
  target?: Target,
  unit = '×',
): void {
  const cells = [`  ${work}`.padEnd(46), measured.padEnd(34)];
  if (figure !== undefined) cells.push(`${rounded(figure)}${unit}`.padStart(9));
  if (figure !== undefined && target) {
    const [met, goal] =
      'atLeast' in target
        ? [figure >= target.atLeast, `≥ ${target.atLeast}`]
        : [figure <= target.atMost, `≤ ${target.atMost}`];
    cells.push(` target ${goal}${unit}`.padEnd(18), met ? 'met' : 'MISSED');
  }
  console.log(cells.join(' ').trimEnd());
}

/** A figure counts only if the timed work gave the right answer. */
export function check(right: boolean, work: string): void {
  if (!right) throw new Error(`${work} gave a wrong result`);
}
