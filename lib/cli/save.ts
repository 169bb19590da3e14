// From an output path and --format to a file.
import { lstat, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { LifeError, show } from '../errors';
import { EXPORT_FORMATS, exportCells, isExportFormat } from '../formats/exports';
import { exportMesh, isMeshFormat, MESH_FORMATS } from '../formats/exports/mesh';
import { checkFormat, encodePattern, formatNamed } from '../formats/format';
import type { Space } from '../space';
import { checkWritable, statOf, writeOutput } from './files';
import { UsageError } from './flags';

const EXTENSIONS = ['rle, rlen, rle3, mc, cells, lif', ...EXPORT_FORMATS, ...MESH_FORMATS].join(
  ', ',
);

interface Target {
  /** Whether the format can hold a whole run. */
  readonly holdsRun: boolean;
  /** Refuses, before a long run, cells whose rule or grid the format cannot hold. */
  check(cells: Space): void;
  save(cells: Space): Promise<void>;
  /** A result may outgrow its format or its disk, and that must not cost the run. */
  saveOrRescue(cells: Space): Promise<void>;
}

export async function targetAt(path: string, asked?: string): Promise<Target> {
  const isZipped = /\.gz$/i.test(path);
  const name = (asked ?? extname(isZipped ? path.slice(0, -3) : path).slice(1)).toLowerCase();
  const format = formatNamed(name);
  const isKnown = format || isExportFormat(name) || isMeshFormat(name);
  if (!isKnown && asked !== undefined) {
    throw new UsageError(
      `Unknown format ${show(asked)}; the formats are ${EXTENSIONS}, life106 and apgcode`,
    );
  }
  if (!isKnown && path !== '-') {
    const hint = /^(png|gif|mp4|webm)$/.test(name) ? ' (render draws pictures)' : '';
    throw new UsageError(
      `Cannot tell the format of ${path}; end it in one of ${EXTENSIONS}, or give --format${hint}`,
    );
  }
  await checkWritable(path);
  function encode(cells: Space): Uint8Array {
    if (isMeshFormat(name)) return exportMesh(cells, name);
    if (isExportFormat(name)) return exportCells(cells, name);
    const bytes = encodePattern(cells, format);
    return format === 'apgcode' ? Buffer.concat([bytes, Buffer.from('\n')]) : bytes;
  }
  const save = async (cells: Space) =>
    writeOutput(path, isZipped ? gzipSync(encode(cells)) : encode(cells));
  return {
    holdsRun: name === 'npy',
    check: (cells) => format && checkFormat(cells, format),
    save,
    saveOrRescue: (cells) =>
      save(cells).catch(async (error: Error) => {
        const spare = await rescue(cells, path).catch(() => Promise.reject(error));
        throw new LifeError(`${error.message}. The result is in ${spare} instead`);
      }),
  };
}

/** Saves cells as .rlen beside the file that they were meant for, or else in the temporary folder. */
async function rescue(cells: Space, path: string): Promise<string> {
  const bytes = encodePattern(cells, 'rlen');
  const elsewhere = () => writeNew(join(tmpdir(), 'game-of-life-n'), bytes);
  const found = statOf(path);
  if (path === '-' || (found && !found.isFile())) return elsewhere();
  // /dev/stdout is a link, which may lead to a file.
  const isLink = found && (await lstat(path)).isSymbolicLink();
  return writeNew(isLink ? await realpath(path) : path, bytes).catch(elsewhere);
}

/** Writes to the first of `stem.rlen`, `stem.2.rlen` and so on that is free, and gives its path. */
async function writeNew(stem: string, bytes: Uint8Array): Promise<string> {
  for (let count = 1; ; count++) {
    const path = `${stem}${count > 1 ? `.${count}` : ''}.rlen`;
    try {
      await writeFile(path, bytes, { flag: 'wx', flush: true });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      await rm(path, { force: true });
      throw error;
    }
  }
}
