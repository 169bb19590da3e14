import { LifeError } from '../errors';

export const MAX_FILE_BYTES = 256 * 2 ** 20;

export function checkFileSize(size: number, subject = 'The file is'): void {
  if (size > MAX_FILE_BYTES) {
    throw new LifeError(`${subject} over the limit of 256 MB; a macrocell file may be far smaller`);
  }
}
