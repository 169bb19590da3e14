// Binary glTF: https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html
import { type ColourOptions, stateColours } from '../../palette';
import { integerBytes, joined, textBytes } from '../bytes';
import { type Surface, TRIANGLES } from './surface';

const [FLOAT, UNSIGNED_INT, VERTICES, INDICES] = [5126, 5125, 34962, 34963];

/** glTF has y up, so the model is turned a quarter about x. Blender turns it back to z up. */
const UPRIGHT = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

/** Each state is a part with a material of its own. With no normals, viewers shade faces flat. */
export function toGlb(surface: Surface, options: ColourOptions): Uint8Array {
  const { parts, corners, indices } = sortedByState(surface);
  const colours = stateColours(surface.rule, options);
  const model = {
    asset: { version: '2.0', generator: 'game-of-life-n' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'cells', mesh: 0, rotation: UPRIGHT }],
    meshes: [
      {
        primitives: parts.map((_, i) => ({
          attributes: { POSITION: 2 * i },
          indices: 2 * i + 1,
          material: i,
        })),
      },
    ],
    materials: parts.map(({ state }) => ({
      name: `state ${state}`,
      pbrMetallicRoughness: {
        baseColorFactor: [...colours[state - 1].map(linear), 1],
        metallicFactor: 0,
        roughnessFactor: 0.7,
      },
    })),
    accessors: parts.flatMap(({ first, faces, min, max }) => [
      {
        bufferView: 0,
        byteOffset: 48 * first,
        componentType: FLOAT,
        type: 'VEC3',
        count: 4 * faces,
        min,
        max,
      },
      { bufferView: 1, componentType: UNSIGNED_INT, type: 'SCALAR', count: 6 * faces },
    ]),
    bufferViews: [
      { buffer: 0, byteLength: corners.length, byteStride: 12, target: VERTICES },
      { buffer: 0, byteOffset: corners.length, byteLength: indices.length, target: INDICES },
    ],
    buffers: [{ byteLength: corners.length + indices.length }],
  };
  const text = JSON.stringify(model);
  const json = textBytes(text.padEnd(4 * Math.ceil(text.length / 4)));
  const binary = corners.length + indices.length;
  return joined([
    ...[textBytes('glTF'), integerBytes(2, 28 + json.length + binary)],
    ...[integerBytes(json.length), textBytes('JSON'), json],
    ...[integerBytes(binary), textBytes('BIN\0'), corners, indices],
  ]);
}

/** Each part numbers its corners from 0, so all share one list of indices. */
function sortedByState({ rule, faces, forEachFace }: Surface) {
  const parts = Array.from({ length: rule.states }, (_, state) => ({
    state,
    first: 0,
    faces: 0,
    min: [Infinity, Infinity, Infinity],
    max: [0, 0, 0],
  }));
  forEachFace((_, __, state) => parts[state].faces++);
  parts.reduce((first, part) => (part.first = first) + part.faces, 0);

  const corners = new Float32Array(12 * faces);
  const ends = parts.map(({ first }) => first);
  forEachFace((face, _, state) => {
    corners.set(face, 12 * ends[state]++);
    const { min, max } = parts[state];
    for (let axis = 0; axis < 3; axis++) {
      // The first corner is the face's least, and the third its greatest.
      min[axis] = Math.min(min[axis], face[axis]);
      max[axis] = Math.max(max[axis], face[6 + axis]);
    }
  });

  const order = TRIANGLES.flat();
  const indices = new Uint32Array(6 * Math.max(...parts.map((part) => part.faces)));
  for (let i = 0; i < indices.length; i++) indices[i] = 4 * Math.floor(i / 6) + order[i % 6];
  return {
    parts: parts.filter((part) => part.faces > 0),
    corners: new Uint8Array(corners.buffer),
    indices: new Uint8Array(indices.buffer),
  };
}

/** Materials are in linear light, and palettes in sRGB. */
function linear(part: number): number {
  const share = part / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}
