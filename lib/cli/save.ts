// From an output path and --format to a file.
import { extname } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Board } from '../board';
import { show } from '../errors';
import { EXPORT_FORMATS, exportCells, isExportFormat } from '../formats/exports';
import { checkFormat, encodePattern, formatNamed, usualFormat } from '../formats/format';
import type { Pattern } from '../pattern';
import { checkWritable, UsageError, writeOutput } from './io';

export interface Target {
  /** Refuses, before a long run, cells whose rule or grid the format cannot hold. */
  check(cells: Pattern | Board): void;
  save(cells: Pattern | Board): Promise<void>;
}

export async function targetAt(path: string, asked?: string): Promise<Target> {
  const isZipped = /\.gz$/i.test(path);
  const name = (asked ?? extname(isZipped ? path.slice(0, -3) : path).slice(1)).toLowerCase();
  const format = formatNamed(name);
  if (!format && !isExportFormat(name) && (path !== '-' || asked !== undefined)) {
    const known = ['rle', 'rlen', 'rle3', 'mc', 'cells', 'lif', ...EXPORT_FORMATS].join(', ');
    throw new UsageError(
      asked === undefined
        ? `Cannot tell the format of ${path}; end it in one of ${known}, or give --format${/^(png|gif)$/.test(name) ? ' (render draws pictures)' : ''}`
        : `Unknown format ${show(asked)}; the formats are ${known}, life106 and apgcode`,
    );
  }
  await checkWritable(path);
  return {
    check: (cells) => format && checkFormat(cells, format),
    save(cells) {
      const bytes = isExportFormat(name)
        ? exportCells(cells, name)
        : encodePattern(cells, format ?? usualFormat(cells));
      const file = format === 'apgcode' ? Buffer.concat([bytes, Buffer.from('\n')]) : bytes;
      return writeOutput(path, isZipped ? gzipSync(file) : file);
    },
  };
}
