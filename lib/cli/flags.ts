// The flags that subcommands share. All of them load this file, so it imports nothing heavy.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { LifeError } from '../errors';
/** The flags of `addInputOptions`, parsed. */
export interface InputOptions {
  readonly rule?: string;
  readonly rules?: string[];
  readonly entry?: string;
  readonly shape?: number[];
  readonly size?: number;
  readonly dimensions?: number;
  readonly edges?: string[];
  readonly density?: number;
  readonly seed?: number;
  readonly update?: number;
  readonly flip?: number;
}

/** Adds the `[input]` argument, `--rule`, and the flags that make a soup or a board. */
export const addInputOptions = (command: Command): Command =>
  command
    .argument('[input]', 'a file, - for stdin, a catalogue name or an id; or give a soup by flags')
    .option('-r, --rule <rule>', "a rule or a .rule file, in place of the input's own")
    .addOption(rulesOption())
    .option('--entry <path>', 'the pattern to open, in a zip archive of several')
    .option('--shape <sizes>', 'a box for the soup or the input, such as 80x50 or 9x9x9', sizes)
    .option('--size <n>', 'a box with equal sides', wholeNumber(1))
    .option(
      '--dimensions <n>',
      'the axes of that box; an input with fewer is lifted',
      wholeNumber(1),
    )
    .option(
      '--edges <edges>',
      'wrap, dead, mirror, or one per axis; klein, cross, sphere; unbounded',
      list,
    )
    .option(
      '--density <fraction>',
      "the soup's share of live cells (default: one that suits the rule)",
      fraction,
    )
    .option('--update <chance>', 'noise: the chance that a cell takes its next state', fraction)
    .option('--flip <chance>', 'noise: the chance that a cell then flips', fraction)
    .option('--seed <n>', 'the seed of the soup and the noise (default: 1)', wholeNumber(0));

export const rulesOption = (): Option =>
  new Option('--rules <folder>', 'a folder of .rule files; may be repeated').argParser(
    (folder, earlier: string[] = []) => [...earlier, folder],
  );

/** A command line that makes no sense, whatever the files hold. It exits with status 2. */
export class UsageError extends LifeError {}

/** Parses an exact count as people type it: `1000`, `1,000`, `1_000`, `2.5e9` or `2^60`. */
export function bigCount(text: string): bigint {
  const plain = /^\d{1,3}([,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, '') : text;
  const [, base, exponent = 1] = /^(\d+)(?:(?:\^|\*\*)(\d{1,4}))?$/.exec(plain) ?? [];
  if (base) return BigInt(base) ** BigInt(exponent);
  const [, whole, decimals = '', power] = /^(\d+)(?:\.(\d+))?e\+?(\d{1,4})$/i.exec(plain) ?? [];
  const zeros = Number(power) - decimals.length;
  if (zeros >= 0) return BigInt(whole + decimals + '0'.repeat(zeros));
  throw new InvalidArgumentError('Give a whole number, such as 1000, 1e6 or "2^60".');
}

export const wholeNumber =
  (min = 0, max = Number.MAX_SAFE_INTEGER) =>
  (text: string): number => {
    const value = bigCount(text);
    if (value >= min && value <= max) return Number(value);
    throw new InvalidArgumentError(value < min ? `The least is ${min}.` : `The most is ${max}.`);
  };

export function fraction(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.25.');
}

export function sizes(text: string): number[] {
  const parts = text.trim().split(/\s*[x×,]\s*/i);
  if (parts.every((part) => /^[1-9]\d*$/.test(part))) return parts.map(Number);
  throw new InvalidArgumentError('Give a size for each axis, such as 80x50 or 9x9x9.');
}

export const list = (text: string): string[] => text.trim().split(/\s*,\s*/);

export const between = (min: number, max: number) => (text: string) => {
  if (/\d/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
};
