// What the worker tells the page, as plain data that can be posted.
import type { Colour, Edge, Noise } from '../../lib';
import { clamp, type Position, type Region } from './geometry';

export interface About {
  readonly name: string;
  readonly author?: string;
  readonly comments: readonly string[];
  /** The rule that the name and comments speak of, once the world has another. */
  readonly madeFor?: string;
}

/** A grid and a rule. An axis of size Infinity is unbounded, whatever its edge. */
export interface Setting {
  readonly shape: readonly number[];
  readonly edges: readonly Edge[];
  readonly rule: string;
  readonly noise?: Noise;
}

export type ChartPoint = readonly [generation: bigint, population: number];

/** A density at which a rule is lively, and the name of its recipe if it has one. */
export interface SoupAdvice {
  readonly density: number;
  readonly recipe?: string;
}

export interface Status {
  /** Changes when another world is brought in. */
  readonly id: string;
  readonly about: About;
  readonly setting: Setting;
  /** The setting that the scene last had in each other number of dimensions. */
  readonly former: readonly Setting[];
  readonly packed: boolean;
  readonly states: number;
  readonly stateNames: readonly string[];
  /** Those that the rule gives its states. */
  readonly colours: readonly (Colour | undefined)[];
  readonly advice: SoupAdvice;
  readonly generation: bigint;
  readonly population: bigint;
  readonly chart: readonly ChartPoint[];
  /** Where cells may be. Unbounded axes have a vast but finite range here. */
  readonly limits: Region;
  /** What Fit shows: the grid, or room around the cells of an unbounded world. */
  readonly extent: Region;
  /** Around the live cells. A packed world gives it only if the look asks. */
  readonly bounds?: Region;
  readonly selection?: Region;
  /** Whether frames hold only what the camera sees. */
  readonly windowed: boolean;
  /** Whether cells lie outside the largest box that can be shown above two dimensions. */
  readonly cropped: boolean;
  readonly can: Readonly<Record<'undo' | 'redo' | 'back', boolean>>;
}

/**
 * A byte for each sample of a box, first axis fastest, padded to whole rows of `ROW_BYTES`. A 1D
 * world gains a second axis, time, which runs down.
 */
export interface SceneFrame extends Region {
  /** Cells to a sample, along each axis of space. */
  readonly scale: number;
  readonly cells: Uint8Array;
  /** Bit k says whether the sample was filled k generations ago, for k from 0 to `HISTORY`. */
  readonly trail?: Uint8Array;
  /** The last row of a space-time diagram that is filled in. */
  readonly now?: { readonly row: number; readonly generation: bigint };
}

/** A part that has not landed yet. */
export interface Ghost {
  readonly name: string;
  readonly shape: readonly number[];
  /** Its live cells, interleaved, and their states; none if they are too many to draw. */
  readonly coords: ArrayLike<number>;
  readonly states: Uint8Array;
  /** The rule that it comes from, if that is not the world's. */
  readonly rule?: string;
  /** The box of this world that it will leave. */
  readonly from?: Region;
}

/** How a part that lands combines with the cells that are there. */
export const MODES = ['or', 'xor', 'copy'] as const;
export type Mode = (typeof MODES)[number];

export type Change =
  { kind: 'turn'; from: number; to: number } | { kind: 'flip'; axis: number } | { kind: 'advance' };

export interface Scene {
  readonly status: Status;
  readonly frame: SceneFrame;
  readonly ghost?: Ghost;
}

/** The part of a flat view that is on the screen, and how many cells one sample should cover. */
export interface SampleWindow extends Region {
  readonly scale: number;
}

export interface Look {
  readonly history: boolean;
  readonly previous: boolean;
  readonly window?: SampleWindow;
  readonly bounds?: boolean;
}

export interface Explanation {
  readonly cell: Position;
  readonly generation: bigint;
  /** How many rows above the latest the cell is, in a space-time diagram. */
  readonly age: number;
  readonly state: number;
  readonly next: number;
  readonly verdict: string;
  readonly reason: string;
  /** The cell's latest states, oldest first. */
  readonly before: readonly number[];
  readonly neighbours: readonly { readonly cell: Position; readonly live: boolean }[];
}

export const HISTORY = 5;
export const ROW_BYTES = 4096;
export const MOST_ROWS = 512;

/** The generations that a space-time diagram shows; few for a long line, as each is unpacked. */
export const rowsFor = (width: number): number =>
  clamp(Math.ceil(Math.min(width * 0.7, 2 ** 23 / width)), 12, MOST_ROWS);
