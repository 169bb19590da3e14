import { createPattern, exportCells, type ExportFormat, type Format } from '../../lib';
import { formatPattern, formatsFor, type Space } from '../../lib';
import type { Moment } from './timeline';

export type FileFormat = Format | ExportFormat | 'gif';

export interface Choice<Name = FileFormat> {
  readonly format: Name;
  readonly title: string;
  readonly extension: string;
  /** Whether the file would not open again as this very scene. */
  readonly isExport: boolean;
}

type Names = [title: string, extension?: string];

const FILES: Record<Format, Names> = {
  rle: ['RLE'],
  rlen: ['RLE in any dimension'],
  rle3: ["Golly's 3D RLE"],
  macrocell: ['Macrocell', 'mc'],
  plaintext: ['Plain text', 'cells'],
  life105: ['Life 1.05', 'lif'],
  life106: ['Life 1.06', 'life'],
  apgcode: ['Census id'],
};

const EXPORTS: Record<ExportFormat | 'gif', Names> = {
  csv: ['Cells alone: coordinates'],
  json: ['Cells alone: coordinates'],
  npy: ['Cells alone: numpy'],
  vti: ['Cells alone: ParaView'],
  vox: ['Cells alone: MagicaVoxel'],
  gif: ['Animation from here on'],
};

/** Leaves out the pattern formats that would lose the world's rule or grid. */
export const choicesFor = (world: Space): Choice[] =>
  [...formatsFor(world), ...(Object.keys(EXPORTS) as FileFormat[])].map((format) => {
    const [title, extension = format] = { ...FILES, ...EXPORTS }[format];
    return { format, title, extension, isExport: format === 'apgcode' || isExport(format) };
  });

const isExport = (format: FileFormat): format is keyof typeof EXPORTS => format in EXPORTS;

/** With no format, RLE or its like in other dimensions. */
export async function written({ world, about }: Moment, format?: FileFormat): Promise<Uint8Array> {
  if (format === 'gif') return (await import('../../lib/render')).renderGif(world);
  if (format && isExport(format)) return exportCells(world, format);
  return new TextEncoder().encode(formatPattern(createPattern(world).withNotes(about), format));
}
