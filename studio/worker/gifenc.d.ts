// What the studio uses of the package, beyond lib/render/gifenc.d.ts.
declare module 'gifenc' {
  export function quantize(rgba: Uint8ClampedArray, colours: number): number[][];
  export function applyPalette(rgba: Uint8ClampedArray, palette: number[][]): Uint8Array;
}
