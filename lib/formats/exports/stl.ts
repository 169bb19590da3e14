// Binary STL: 80 bytes that mean nothing, a count, then each triangle's normal, corners and 2 spare.
import { textBytes } from '../bytes';
import { type Surface, TRIANGLES } from './surface';

const [HEADER, TRIANGLE] = [80, 50];

export function toStl({ faces, forEachFace }: Surface): Uint8Array {
  const bytes = new Uint8Array(HEADER + 4 + 2 * faces * TRIANGLE);
  const view = new DataView(bytes.buffer);
  bytes.set(textBytes('game-of-life-n'));
  view.setUint32(HEADER, 2 * faces, true);
  let at = HEADER + 4;
  function put(vectors: ArrayLike<number>, first: number) {
    for (let i = first; i < first + 3; i++, at += 4) view.setFloat32(at, vectors[i], true);
  }
  forEachFace((corners, normal) => {
    for (const triangle of TRIANGLES) {
      put(normal, 0);
      for (const corner of triangle) put(corners, 3 * corner);
      at += 2;
    }
  });
  return bytes;
}
