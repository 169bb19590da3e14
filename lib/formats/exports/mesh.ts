import { checkKeys, LifeError, show } from '../../errors';
import { checkColours, type ColourOptions } from '../../palette';
import type { Space } from '../../space';
import { toGlb } from './glb';
import { toStl } from './stl';
import { surfaceOf } from './surface';

const WRITERS = { stl: toStl, glb: toGlb };

/** Also the extension of its files. */
export type MeshFormat = keyof typeof WRITERS;

export const MESH_FORMATS = Object.keys(WRITERS) as readonly MeshFormat[];

export const isMeshFormat = (name: string): name is MeshFormat => Object.hasOwn(WRITERS, name);

/**
 * The bytes of a closed mesh around the live cells of a 3D space, or of a 2D `trajectory` with time
 * running up. Only `glb` has colours.
 */
export function exportMesh(
  source: Space | Iterable<Space>,
  format: MeshFormat,
  options: ColourOptions = {},
): Uint8Array {
  checkKeys('the options of exportMesh', options, ['theme', 'palette']);
  checkColours(options);
  if (isMeshFormat(format)) return WRITERS[format](surfaceOf(source), options);
  throw new LifeError(
    `Unknown mesh format ${show(format)}; the formats are ${MESH_FORMATS.join(', ')}`,
  );
}
