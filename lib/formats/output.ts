import { checkFileSize, MAX_FILE_BYTES } from './file-size';

const LINE_WIDTH = 70;
const encoder = new TextEncoder();

/** A file's bytes as they are written. It never grows past what a reader would take. */
export class Output {
  private bytes = new Uint8Array(1024);
  private length = 0;
  private lineStart = 0;

  lines(lines: readonly string[]): this {
    if (lines.length === 0) return this;
    const bytes = encoder.encode(`${lines.join('\n')}\n`);
    this.reserve(bytes.length).set(bytes, this.length);
    this.lineStart = this.length += bytes.length;
    return this;
  }

  /** ASCII only. */
  text(text: string): this {
    const bytes = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) bytes[this.length++] = text.charCodeAt(i);
    return this;
  }

  /** A whole number from 0 to 2^31. */
  integer(value: number): this {
    let digits = 1;
    for (let rest = value; rest > 9; rest = (rest / 10) | 0) digits++;
    const bytes = this.reserve(digits);
    this.length += digits;
    for (let at = this.length - 1; digits-- > 0; value = (value / 10) | 0)
      bytes[at--] = 48 + (value % 10);
    return this;
  }

  repeat(character: string, count: number): this {
    const bytes = this.reserve(count);
    const byte = character.charCodeAt(0);
    while (count-- > 0) bytes[this.length++] = byte;
    return this;
  }

  /** Writes [count]tag, on a new line if it would make this one too long. */
  item(count: number, tag: string): void {
    const at = this.length;
    if (count > 9 || tag.length > 1 || at + 2 - this.lineStart > LINE_WIDTH) {
      return this.wrapped(count === 1 ? tag : count + tag);
    }
    const bytes = this.reserve(2);
    // 0 for a count of 1, whose digit the tag overwrites. A branch would be slow on random cells.
    const digits = ((count | 0) + 14) >> 4;
    bytes[at] = 48 + count;
    bytes[at + digits] = tag.charCodeAt(0);
    this.length = at + digits + 1;
  }

  done(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  private wrapped(text: string): void {
    if (this.length + text.length - this.lineStart > LINE_WIDTH)
      this.lineStart = this.text('\n').length;
    this.text(text);
  }

  private reserve(count: number): Uint8Array {
    const needed = this.length + count;
    if (needed > this.bytes.length) {
      checkFileSize(needed, 'The file would be');
      const larger = new Uint8Array(Math.min(2 * needed, MAX_FILE_BYTES));
      larger.set(this.done());
      this.bytes = larger;
    }
    return this.bytes;
  }
}
