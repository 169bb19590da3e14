/** The golden ratio's fraction: multiplying by it carries every bit of a word into the top bits. */
export const SCATTER = 0x9e3779b1;

/** A hash with one more word in it. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, SCATTER);
  return product ^ (product >>> 15);
}

export type Words = Int32Array | Uint32Array;

export function hashWords(hash: number, words: Words): number {
  for (let at = 0; at < words.length; at++) hash = mix(hash, words[at]);
  return hash;
}

export function sameWords(a: Words, b: Words): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
