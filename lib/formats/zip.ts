// A zip archive as Golly's users share it: a pattern or several, with their rule tables. Nothing is
// unpacked but what is asked for, and scripts never are.
import { Inflate } from 'fflate/browser';
import { LifeError, show } from '../errors';
import { checkFileSize } from './file-size';
import { crc32, feed } from './gzip';

const [LOCAL, CENTRAL, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED] = [0, 8];
const PATTERN = /\.(rle[n3]?|mcl?|life?|l|cells|npy)(\.gz)?$/i;
const SCRIPT = /\.(lua|py|pl)$/i;
/** Folders, and what macOS adds. */
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$)/;

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && [3, 5].includes(bytes[2]) && bytes[3] === bytes[2] + 1;

function unchosen(paths: readonly string[], fault: string): LifeError {
  const more = paths.length > 20 ? `, and ${paths.length - 20} more` : '';
  const listed = paths.slice(0, 20).map((path) => `'${path}'`);
  return new LifeError(
    `The zip archive ${fault}; choose the entry from ${listed.join(', ')}${more}`,
  );
}

const damaged = () => new LifeError('The zip archive is damaged or cut short');

/**
 * fflate's own reader checks no checksum and trusts the sizes that it is told. The offsets are those
 * of PKWARE's APPNOTE.TXT, section 4.3.
 */
export class Archive {
  private readonly view: DataView;
  /** Where each file's record in the central directory starts, by its path. */
  private readonly records = new Map<string, number>();

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let end = bytes.length - 22;
    while (this.uint32(end) !== END) if (--end < bytes.length - 22 - 2 ** 16) throw damaged();
    if (this.uint16(end + 10) === 0xffff || this.uint32(end + 16) === 0xffffffff)
      throw new LifeError('The zip archive is Zip64, or past the limit of 65,534 files; unpack it');
    for (let left = this.uint16(end + 10), at = this.uint32(end + 16); left > 0; left--) {
      if (this.uint32(at) !== CENTRAL) throw damaged();
      const name = bytes.subarray(at + 46, at + 46 + this.uint16(at + 28));
      const path = new TextDecoder().decode(name).replaceAll('\\', '/');
      if (!CLUTTER.test(path)) this.records.set(path, at);
      at += 46 + name.length + this.uint16(at + 30) + this.uint16(at + 32);
    }
  }

  /** The pattern with this path, or with this name in any folder; or else the only one. */
  pattern(entry: string | undefined): Uint8Array {
    const paths = [...this.records.keys()];
    const hasScript = paths.some((path) => SCRIPT.test(path));
    // A file that is alone needs no extension to tell it from its notes.
    const patterns =
      paths.length === 1 && !hasScript ? paths : paths.filter((path) => PATTERN.test(path));
    const chosen = entry === undefined ? patterns : this.named(entry);
    if (chosen.length === 1) return this.unpack(chosen[0]);
    if (chosen.length > 1) throw unchosen(chosen, 'holds several patterns');
    if (patterns.length > 0) throw unchosen(patterns, `has no ${show(entry)}`);
    throw new LifeError(
      `The zip archive holds no pattern file${hasScript ? ', and its scripts are never run' : ''}`,
    );
  }

  /** The text of a rule's table. Of several, Golly installs the last. */
  table(name: string): string | undefined {
    const path = this.named(`${name}.rule`).at(-1);
    return path && new TextDecoder().decode(this.unpack(path));
  }

  private named(name: string): string[] {
    if (this.records.has(name)) return [name];
    return [...this.records.keys()].filter((path) => path.endsWith(`/${name}`));
  }

  private unpack(path: string): Uint8Array {
    const at = this.records.get(path)!;
    const [method, size, local] = [
      this.uint16(at + 10),
      this.uint32(at + 24),
      this.uint32(at + 42),
    ];
    if (this.uint16(at + 8) & 1 || (method !== STORED && method !== DEFLATED)) {
      throw new LifeError(
        `${show(path)} is encrypted, or packed by another method than deflate; unpack it first`,
      );
    }
    checkFileSize(size, `${show(path)} in the zip archive is`);
    if (this.uint32(local) !== LOCAL) throw damaged();
    const start = local + 30 + this.uint16(local + 26) + this.uint16(local + 28);
    const packed = this.bytes.subarray(start, start + this.uint32(at + 20));
    const bytes = method === STORED ? packed : inflated(packed, size);
    if (crc32(bytes) >>> 0 !== this.uint32(at + 16)) throw damaged();
    return bytes;
  }

  private uint32(at: number): number {
    return this.uint16(at) + 2 ** 16 * this.uint16(at + 2);
  }

  private uint16(at: number): number {
    if (at < 0 || at + 2 > this.bytes.length) throw damaged();
    return this.view.getUint16(at, true);
  }
}

/** Stops at the first piece that passes the size claimed. */
function inflated(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const stream = new Inflate((piece) => {
    bytes.set(piece, length);
    length += piece.length;
  });
  try {
    feed(stream, packed);
  } catch {
    throw damaged();
  }
  return bytes;
}
