export interface Speed {
  readonly frames: number;
  readonly generations: number;
}

/** The slider's stops: frames a second up to the screen's rate, then generations a frame. */
export const SPEEDS: readonly Speed[] = [
  ...[1, 2, 3, 5, 8, 12, 20, 30, 60].map((frames) => ({ frames, generations: 1 })),
  ...[2, 4, 8, 16, 64, 256, 1024].map((generations) => ({ frames: 60, generations })),
];

export const describeSpeed = ({ frames, generations }: Speed): string =>
  generations > 1 ? `${generations} gen / frame` : `${frames} frame${frames > 1 ? 's' : ''} / s`;
