// Files for other programs. They hold the cells alone: no rule, edges, generation or comments.
import { LifeError, show } from '../../errors';
import { checkSpace, type Space } from '../../space';
import { toCsv, toJson } from './coordinates';
import { toNpy } from './npy';
import { runToNpy } from './npy-run';
import { toVox } from './vox';
import { toVti } from './vti';

export { parseNpy } from './npy';

const WRITERS = { csv: toCsv, json: toJson, npy: toNpy, vti: toVti, vox: toVox };

/** Also the extension of its files. */
export type ExportFormat = keyof typeof WRITERS;

export const EXPORT_FORMATS = Object.keys(WRITERS) as readonly ExportFormat[];

export const isExportFormat = (name: string): name is ExportFormat => Object.hasOwn(WRITERS, name);

/**
 * The bytes of a file of coordinates, or of an array for numpy, ParaView or MagicaVoxel. A
 * trajectory is one numpy array.
 */
export function exportCells(space: Space | Iterable<Space>, format: ExportFormat): Uint8Array {
  if (typeof space === 'object' && space !== null && Symbol.iterator in space) {
    if (format === 'npy') return runToNpy(space);
    throw new LifeError(`Only npy holds a trajectory; ${show(format)} takes a Board or a Pattern`);
  }
  checkSpace(space);
  if (isExportFormat(format)) return WRITERS[format](space);
  throw new LifeError(
    `Unknown export format ${show(format)}; the formats are ${EXPORT_FORMATS.join(', ')}`,
  );
}
