/** Text from a file or an argument, without the control codes that a terminal would obey. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '?');

export function warn(message: string): void {
  process.stderr.write(`warning: ${printable(message)}\n`);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One line of JSON in which BigInts are numbers up to 2⁵³ and strings beyond. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== 'bigint') return item;
    return Number.isSafeInteger(Number(item)) ? Number(item) : String(item);
  });

/** JSON escapes only the control codes below a space, but a terminal obeys the others too. */
export const jsonLine = (value: unknown): string =>
  `${toJson(value).replace(/\p{Cc}/gu, (code) => `\\u00${code.charCodeAt(0).toString(16)}`)}\n`;

/** One self-replacing line on stderr, and only on a terminal. */
export function progressLine(stream: NodeJS.WriteStream = process.stderr) {
  let [due, shown] = [performance.now() + 500, false];
  return {
    /** Calls that come too soon after the start or the last one are dropped. */
    show(text: string) {
      if (!stream.isTTY || performance.now() < due) return;
      [due, shown] = [performance.now() + 100, true];
      stream.write(`\r${text.slice(0, (stream.columns || 80) - 1)}\x1b[K`);
    },
    clear() {
      if (shown) stream.write('\r\x1b[K');
      shown = false;
    },
  };
}
