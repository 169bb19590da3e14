// The package ships no types; this is the part of it that is used.
declare module 'gifenc' {
  interface FrameOptions {
    /** Given with the first frame alone, it serves them all. */
    palette?: readonly (readonly number[])[];
    /** In milliseconds. */
    delay?: number;
    transparent?: boolean;
    transparentIndex?: number;
    dispose?: number;
  }

  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}
