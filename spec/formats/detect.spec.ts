import { createBoard, parseBoard, parsePattern } from '../../lib';
import { exportCells } from '../../lib/formats/exports';
import { refusal } from './helpers';

test.each([
  ['', /holds no pattern/],
  ['#C only a comment\n', /holds no pattern/],
  ['\nHello there\n', /^2:1 'Hello there' does not start RLE/],
  ['glider.rle', /does not start RLE/],
  ['{"alive": [[0, 1]]}', /Unknown key 'alive'/],
  ['12345', /does not start RLE/],
  ['101', /does not start RLE/],
  ['10\n11\n100', /does not start RLE/],
  ['1 1\n1 0', /rows of cells or coordinates/],
  ['x = 5', /holds no pattern/],
  ['x = 5\n!', /holds no pattern/],
  ['![logo](a.png)', /holds no pattern/],
  ['#C a note\n#..\n###', /holds no pattern/],
  ['$5', /cut short/],
  ['$', /holds no pattern/],
  ['100!', /holds no pattern/],
  [Buffer.from('\x89PNG\r\n', 'latin1'), /a picture/],
  [Buffer.from('\xff\xd8\xff\xe0\0\x10JFIF\0', 'latin1'), /a picture/],
  ['<!DOCTYPE html>\n<p>', /web page/],
  [Buffer.from('\ufeff#N A\nx = 1, y = 1\no!', 'utf16le'), /UTF-16/],
])('%j is no pattern', (content, message) => expect(refusal(content)).toMatch(message));

test('only text and bytes are read, with known options', () => {
  expect(() => parsePattern(undefined)).toThrow(/text or its bytes/);
  expect(() => parsePattern('o!', { format: 'rle' })).toThrow(/Unknown key 'format'/);
});

test('a numpy array keeps its box and indices, and needs a rule for its higher states', () => {
  const board = createBoard({ shape: [3, 2, 2], rule: '445' }).with([[2, 0, 1]], 3);
  const bytes = exportCells(board, 'npy');
  expect(() => parsePattern(bytes)).toThrow(/state 3.*give the rule/);
  expect(parseBoard(bytes, { rule: '445' })).toEqual(board);
  expect(parsePattern(bytes, { rule: '445' }).toBoard()).toEqual(board);
});

it('opens an empty .cells file that has only a comment, as 0.1.0 wrote it', () => {
  expect(parsePattern('!All gone\n')).toMatchObject({ population: 0, comments: ['All gone'] });
});
