import { FileError, parsePattern } from '../../lib';

/** The live cells as coordinates, in reading order. */
export function cellsOf(pattern): number[][] {
  const [coords, n] = [pattern.coords(), pattern.dimensions];
  return Array.from({ length: coords.length / n }, (_, i) => [...coords.slice(i * n, i * n + n)]);
}

export const read = (content) => cellsOf(parsePattern(content));

/** `'10 21'` is (1, 0) and (2, 1). */
export const digits = (text) => text.split(' ').map((cell) => [...cell].map(Number));

export const GLIDER = digits('10 21 02 12 22');

/** The place and the words of a refusal, as in `2:5 Expected...`. */
export function refusal(content): string {
  try {
    parsePattern(content);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    const prefix = `Line ${error.line}, column ${error.column}: `;
    return error.message.replace(prefix, `${error.line}:${error.column} `);
  }
  throw new Error('The file was accepted');
}
