/** Bad input, or a job past a limit. The message names the cause and, where it can, the cure. */
export class LifeError extends Error {
  override name = 'LifeError';
}

/** A fault in a file, with the place where it was found. Both count from 1. */
export class FileError extends LifeError {
  constructor(
    message: string,
    readonly line: number,
    readonly column: number,
  ) {
    super(`Line ${line}, column ${column}: ${message}`);
  }
}

/** A user's value as a message should quote it: short, and with strings told from numbers. */
export function show(value: unknown): string {
  if (typeof value === 'string')
    return `'${value.length > 60 ? `${value.slice(0, 57)}...` : value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) {
    const items = value.slice(0, 17).map((item) => (Array.isArray(item) ? '[...]' : show(item)));
    return `[${items.join(', ')}${value.length > 17 ? ', ...' : ''}]`;
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const kind = Object.getPrototypeOf(value)?.constructor?.name;
  return kind && kind !== 'Object' ? `an instance of ${kind}` : 'an object';
}

export function checkInteger(name: string, value: unknown, min: number, max = Infinity): number {
  if (Number.isSafeInteger(value) && (value as number) >= min && (value as number) <= max) {
    return value as number;
  }
  if (typeof value === 'number' && value >= 2 ** 53) max = Math.min(max, Number.MAX_SAFE_INTEGER);
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw new LifeError(`${name} must be a whole number ${range}, but got ${show(value)}`);
}

/** Refuses anything but a plain options object whose keys are all known. */
export function checkKeys(name: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Symbol.iterator in options) {
    throw new LifeError(
      `${name} must be an object with ${known.join(', ')}, but got ${show(options)}`,
    );
  }
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new LifeError(
      `Unknown key ${show(unknown)} in ${name}; the keys are ${known.join(', ')}`,
    );
  }
}

/** A small table is drawn up many times, which shows even a function that is seldom random. */
const TRIAL_CALLS = 1024;

/** The table that a user's function gives in so many calls, if it always gives the same. */
export function repeatable<Table>(name: string, calls: number, tabulate: () => Table): Table {
  const table = tabulate();
  const text = JSON.stringify(table);
  for (let made = 0; made < TRIAL_CALLS; made += calls) {
    if (JSON.stringify(tabulate()) === text) continue;
    throw new LifeError(
      `${name} gave different answers to the same question. It is asked in advance and not for each cell, so it must not use Math.random() or anything else that changes`,
    );
  }
  return table;
}
