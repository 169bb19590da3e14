import { FileError, LifeError, show } from '../errors';

const LF = 10;
const CR = 13;
const MAIL_QUOTE = 62;
const PLUS = 43;
const MINUS = 45;

const decoder = new TextDecoder();

/** A line without the space around it, and the offset of its first byte. */
export interface Line {
  readonly text: string;
  readonly at: number;
}

/** The part of a line from the character at `index` on. */
export function after({ text, at }: Line, index: number): Line {
  const rest = text.slice(index).trimStart();
  return { text: rest, at: at + text.length - rest.length };
}

/** A cursor over a file's bytes. Only headers and comments ever become strings. */
export class Source {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  get atLineEnd(): boolean {
    return this.done || this.bytes[this.at] === LF || this.bytes[this.at] === CR;
  }

  /** The character under the cursor, or '' at the end. */
  peek(): string {
    const byte = this.bytes[this.at];
    if (byte < 128) return String.fromCharCode(byte);
    return [...decoder.decode(this.bytes.subarray(this.at, this.at + 4))][0] ?? '';
  }

  /**
   * Skips space within a line: tabs, web pages' no-break and zero-width spaces, a byte order mark,
   * and in an indent the `>` of quoted mail.
   */
  skipBlanks(): this {
    const { bytes, at: start } = this;
    for (;;) {
      const { at } = this;
      if (bytes[at] === 32 || bytes[at] === 9) this.at++;
      else if (bytes[at] === 0xc2 && bytes[at + 1] === 0xa0) this.at += 2;
      else if (bytes[at] === 0xef && bytes[at + 1] === 0xbb && bytes[at + 2] === 0xbf) this.at += 3;
      else if (bytes[at] === 0xe2 && bytes[at + 1] === 0x80 && bytes[at + 2] === 0x8b) this.at += 3;
      else if (bytes[at] === MAIL_QUOTE && this.opensLine(start)) this.at++;
      else return this;
    }
  }

  /** Moves to the next thing on any line, and says whether there is one. */
  skipSpace(): boolean {
    while (this.skipBlanks().atLineEnd && !this.done) this.at++;
    return !this.done;
  }

  /** Moves to the start of the next line, and returns where this one ended. */
  skipLine(): number {
    const { bytes } = this;
    let end = this.at;
    while (end < bytes.length && bytes[end] !== LF && bytes[end] !== CR) end++;
    this.at = end + (bytes[end] === CR && bytes[end + 1] === LF ? 2 : 1);
    return end;
  }

  /** Takes the rest of the line, or as much as `limit` bytes of it. */
  line(limit = Infinity): Line {
    const { at } = this.skipBlanks();
    const end = Math.min(this.skipLine(), at + limit);
    return { text: decoder.decode(this.bytes.subarray(at, end)).trimEnd(), at };
  }

  /** Takes the lines that start with `#`, up to the first that does not. */
  *hashLines(): Generator<Line> {
    while (this.skipSpace() && this.peek() === '#') yield this.line();
  }

  /** A line from an ASCII character on. Others vary in their bytes, so it counts ASCII alone. */
  from({ text, at }: Line, index: number): Line {
    let left = text.slice(0, index).replace(/\P{ASCII}/gu, '').length;
    while (this.bytes[at] > 127 || left-- > 0) at++;
    return { text: text.slice(index), at };
  }

  /** Takes a whole number, which may have a sign. */
  integer(what: string): number {
    const { bytes, at: start } = this.skipBlanks();
    const first = bytes[start] === MINUS || bytes[start] === PLUS ? start + 1 : start;
    let at = first;
    let value = 0;
    while (bytes[at] >= 48 && bytes[at] <= 57) value = value * 10 + (bytes[at++] - 48);
    if (at === first) throw this.unexpected(what);
    if (value > Number.MAX_SAFE_INTEGER) throw this.error(`This number is past the limit of 2^53`);
    this.at = at;
    return bytes[start] === MINUS ? 0 - value : value;
  }

  /** Takes a line that is just so many short whole numbers between separators, or else nothing. */
  integers(separator: string, values: number[]): boolean {
    const { bytes } = this;
    let { at } = this;
    for (let i = 0; i < values.length; i++) {
      if (i > 0 && bytes[at++] !== separator.charCodeAt(0)) return false;
      const isNegative = bytes[at] === MINUS;
      const first = isNegative ? ++at : at;
      let value = 0;
      while (bytes[at] >= 48 && bytes[at] <= 57) value = value * 10 + (bytes[at++] - 48);
      if (at === first || at > first + 15) return false;
      values[i] = isNegative ? 0 - value : value;
    }
    if (bytes[at] !== LF && bytes[at] !== CR) return false;
    this.at = at;
    return true;
  }

  endLine(): void {
    if (!this.skipBlanks().atLineEnd) throw this.unexpected('the end of the line');
  }

  unexpected(expected: string): FileError {
    const found = this.atLineEnd ? `the end of the ${this.done ? 'file' : 'line'}` : this.quote();
    return this.error(`Expected ${expected}, but found ${found}`);
  }

  error(message: string, at = this.at): FileError {
    const { bytes } = this;
    let [line, start] = [1, 0];
    for (let i = 0; i < Math.min(at, bytes.length); i++) {
      if (bytes[i] === LF || (bytes[i] === CR && bytes[i + 1] !== LF)) {
        line++;
        start = i + 1;
      }
    }
    return new FileError(message, line, this.column(start, at) + 1);
  }

  /** The characters from the start of a line up to `at`. A byte order mark is not one. */
  column(lineStart: number, at = this.at): number {
    return at === lineStart ? 0 : decoder.decode(this.bytes.subarray(lineStart, at)).length;
  }

  /** Runs `read`, and places any complaint of its that has no place: at `at`, or at the cursor. */
  locate<T>(at: number | undefined, read: () => T): T {
    try {
      return read();
    } catch (error) {
      if (error instanceof FileError || !(error instanceof LifeError)) throw error;
      throw this.error(error.message, at);
    }
  }

  private opensLine(at: number): boolean {
    return at === 0 || this.bytes[at - 1] === LF || this.bytes[at - 1] === CR;
  }

  private quote(): string {
    const character = this.peek();
    if (/^\P{C}$/u.test(character)) return show(character);
    return `the byte 0x${this.bytes[this.at].toString(16).padStart(2, '0')}`;
  }
}
