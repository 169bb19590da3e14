// Code for the 32-bit words of records.
import { type Code, i32 } from '../../circuit/wasm';

export const ZERO = i32.const(0);
export const word = (record: Code, index: number) => i32.load(record, 4 * index);
export const setWord = (record: Code, index: number, value: Code) =>
  i32.store(record, value, 4 * index);
export const any = (values: Code[]) => values.reduce((a, b) => i32.or(a, b));
export const wordsAt = (record: Code, length: number, first = 0) =>
  Array.from({ length }, (_, i) => word(record, first + i));
