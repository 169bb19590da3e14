import { Gunzip } from 'fflate/browser';
import { LifeError } from '../errors';
import { joined } from './bytes';
import { checkFileSize } from './file-size';

/** Deflate packs no more bytes than this into one. */
const MAX_EXPANSION = 1032;
const PIECE = 2 ** 14;
/** A member's own last bytes may be zeros: this many, if it is empty. */
const MOST_FINAL_ZEROS = 9;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function gunzip(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  // The last four bytes claim a size. It may be false, so the true one is watched as well.
  const claimed = bytes.length < 18 ? 0 : view.getUint32(bytes.length - 4, true);
  if (claimed <= MAX_EXPANSION * bytes.length) {
    checkFileSize(claimed, 'The gzip file is cut short, or expands to');
  }

  const pieces: Uint8Array[] = [];
  // A file is one or more members, each closed by the checksum of what it expands to.
  const members: { end: number; size: number }[] = [];
  let size = 0;
  const stream = new Gunzip((piece) => {
    checkFileSize((size += piece.length), 'The gzip file expands to');
    pieces.push(piece);
  });
  stream.onmember = (end) => members.push({ end, size });
  // Tapes and archives pad a file with zeros, which fflate would take for another member.
  const unpadded = bytes.subarray(0, bytes.findLastIndex(Boolean) + 1);
  try {
    feed(stream, unpadded);
  } catch (error) {
    throw error instanceof LifeError ? error : damaged((error as Error).message);
  }
  members.push({ end: unpadded.length, size });

  const text = joined(pieces);
  members.forEach(({ end, size }, i) => {
    const sum = crc32(text.subarray(members[i - 1]?.size, size));
    const endsAt = (at: number) =>
      at >= 18 && at <= bytes.length && view.getInt32(at - 8, true) === sum;
    const ends = Array.from({ length: MOST_FINAL_ZEROS + 1 }, (_, zeros) => end + zeros);
    if (!ends.some(endsAt)) throw damaged('wrong checksum');
  });
  return text;
}

/** Unpacks a piece at a time, so that a stream can be stopped within 17 MB of a limit. */
export function feed(stream: { push(piece: Uint8Array): void }, packed: Uint8Array): void {
  for (let at = 0; at < packed.length; at += PIECE) stream.push(packed.subarray(at, at + PIECE));
}

const damaged = (reason: string) =>
  new LifeError(`The gzip file is damaged or cut short (${reason})`);

let crcTable: Int32Array | undefined;

/** fflate checks no checksum, and a flipped bit in a deflated RLE is usually still an RLE. */
export function crc32(bytes: Uint8Array): number {
  const table = (crcTable ??= new Int32Array(256).map((_, crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  }));
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc;
}
