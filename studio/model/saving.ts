import { asPattern } from '../../lib/formats/cells';
import { exportCells, type ExportFormat, isExportFormat } from '../../lib/formats/exports';
import { checkFormat, encodePattern, type Format, usualFormat } from '../../lib/formats/format';
import { withParts } from '../../lib/pattern';
import type { Moment } from './timeline';
import type { World } from './world';

export type FileFormat = Format | ExportFormat | 'gif';

export interface Choice<Name = FileFormat> {
  readonly format: Name;
  readonly title: string;
  readonly extension: string;
  /** Whether the file would not open again as this very scene. */
  readonly isExport: boolean;
}

const FILES: Record<FileFormat, [title: string, extension?: string]> = {
  rle: ['RLE'],
  rlen: ['RLE in any dimension'],
  rle3: ["Golly's 3D RLE"],
  macrocell: ['Macrocell', 'mc'],
  plaintext: ['Plain text', 'cells'],
  life105: ['Life 1.05', 'lif'],
  life106: ['Life 1.06', 'life'],
  apgcode: ['Census id'],
  csv: ['Cells alone: coordinates'],
  json: ['Cells alone: coordinates'],
  npy: ['Cells alone: numpy'],
  vti: ['Cells alone: ParaView'],
  vox: ['Cells alone: MagicaVoxel'],
  gif: ['Animation from here on'],
};

/** Leaves out the pattern formats that would lose the world's rule or grid. */
export const choicesFor = (world: World): Choice[] =>
  (Object.keys(FILES) as FileFormat[])
    .filter((format) => holds(format, world))
    .map((format) => ({
      format,
      title: FILES[format][0],
      extension: FILES[format][1] ?? format,
      isExport: format === 'gif' || format === 'apgcode' || isExportFormat(format),
    }));

function holds(format: FileFormat, world: World): boolean {
  try {
    if (format !== 'gif' && !isExportFormat(format)) checkFormat(world, format);
    return true;
  } catch {
    return false;
  }
}

/** With no format, RLE or its like in other dimensions. */
export async function written(
  { world, about }: Moment,
  format: FileFormat = usualFormat(world),
): Promise<Uint8Array> {
  if (format === 'gif') return (await import('../../lib/render')).renderGif(world);
  if (isExportFormat(format)) return exportCells(world, format);
  return encodePattern(withParts(asPattern(world), about), format);
}
