import { checkFileSize, MAX_FILE_BYTES } from './gzip';
import { LF } from './source';

const LINE_WIDTH = 70;
const DIGITS = [...'0123456789'];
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

  repeat(character: string, count: number): this {
    const [bytes, byte] = [this.reserve(count), character.charCodeAt(0)];
    while (count-- > 0) bytes[this.length++] = byte;
    return this;
  }

  /** Writes [count]tag, on a new line if it would make this one too long. */
  item(count: number, tag: string): void {
    const digits = count === 1 ? '' : count < 10 ? DIGITS[count] : `${count}`;
    const bytes = this.reserve(digits.length + tag.length + 1);
    let at = this.length;
    if (at + digits.length + tag.length - this.lineStart > LINE_WIDTH) {
      bytes[at++] = LF;
      this.lineStart = at;
    }
    for (let i = 0; i < digits.length; i++) bytes[at++] = digits.charCodeAt(i);
    for (let i = 0; i < tag.length; i++) bytes[at++] = tag.charCodeAt(i);
    this.length = at;
  }

  done(): Uint8Array {
    return this.bytes.subarray(0, this.length);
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
