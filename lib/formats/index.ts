export { type Format, formatNamed, formatPattern, FORMATS, usualFormat } from './format';
export { type FileContent, parseBoard, parseFile, type ParseOptions, parsePattern } from './parse';
export { FileError } from './source';
