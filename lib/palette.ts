/**
 * Pictures are drawn straight into the indices of one palette, so nothing is ever quantised.
 *
 *     0..4     background, panel, grid line, outline, label
 *     5        clear, in a GIF: the frame before shows through
 *     16..31   the floor under voxels, from shadow to light
 *     32..255  inks: 16 tones along a ramp, each in 14 strengths
 */
import { along, blend, type Colour, type ColourSpec, deepened, fromHex, toColour } from './colour';
import { LifeError, show } from './errors';
import type { Rule } from './rule/rule';

export const [BACKGROUND, PANEL, GRID_LINE, OUTLINE, LABEL, UNCHANGED] = [0, 1, 2, 3, 4, 5];
const [FIRST_FLOOR, FLOOR_SHADES, FIRST_INK] = [16, 16, 32];
export const [TONES, STRENGTHS] = [16, 14];
export const FULL = STRENGTHS - 1;

export const inkOf = (tone: number, strength = FULL): number =>
  FIRST_INK + tone * STRENGTHS + strength;
export const toneOf = (ink: number): number => ((ink - FIRST_INK) / STRENGTHS) | 0;
export const strengthOf = (ink: number): number => (ink - FIRST_INK) % STRENGTHS;
export const isInk = (index: number): boolean => index >= FIRST_INK;
export const floorIn = (light: number): number =>
  FIRST_FLOOR + Math.round(light * (FLOOR_SHADES - 1));

/** State 1 opens the ramp, and a rule's last state closes it. */
export const toneOfState = (state: number, states: number): number =>
  state < 2 ? 0 : Math.ceil(((state - 1) / Math.max(states - 2, 2)) * (TONES - 1));

const THEMES = {
  dark: {
    backdrop: [0x0f111a, 0x1e2236, 0x2a2f48, 0x3c4363, 0x8d95b8],
    floor: [0x151725, 0x30354f],
    shadow: 0x120c28,
    ramp: [0xffe484, 0xffa647, 0xf75f68, 0xbd48b8, 0x6c55e0, 0x3f7fe8],
  },
  light: {
    backdrop: [0xffffff, 0xedf0f7, 0xdce1ec, 0xc3c9da, 0x5d6582],
    floor: [0xa9b0c8, 0xf1f3f8],
    shadow: 0x141838,
    ramp: [0x4a80f5, 0x2bb0ee, 0x22c3b0, 0x7ed66a, 0xf5d04c, 0xffa257],
  },
} as const;

export type Theme = keyof typeof THEMES;

export interface ColourOptions {
  /** @default 'dark' */
  readonly theme?: Theme;
  /** A colour for each state from 1 on. With fewer, they are the stops of a gradient. */
  readonly palette?: readonly ColourSpec[];
}

export function checkColours({ theme = 'dark', palette }: ColourOptions): void {
  if (!Object.hasOwn(THEMES, theme)) {
    throw new LifeError(`theme must be 'dark' or 'light', but got ${show(theme)}`);
  }
  if (palette === undefined) return;
  if (!Array.isArray(palette) || palette.length === 0) {
    throw new LifeError(`palette must be a list of colours, but got ${show(palette)}`);
  }
  for (const colour of palette) toColour(colour);
}

const rampOf = ({ theme = 'dark', palette }: ColourOptions): Colour[] =>
  palette?.map(toColour) ?? THEMES[theme].ramp.map(fromHex);

/** The colour of each state from 1 on: the user's, or else the rule's own, or else the theme's. */
export function stateColours({ states, colours }: Rule, options: ColourOptions = {}): Colour[] {
  const ramp = rampOf(options);
  const listed = options.palette ? (ramp.length >= states - 1 ? ramp : []) : colours.slice(1);
  return Array.from(
    { length: states - 1 },
    (_, i) => listed[i] ?? along(ramp, toneOfState(i + 1, states) / (TONES - 1)),
  );
}

interface Look extends ColourOptions {
  readonly background?: Colour;
  /** Whether the picture is of voxels. */
  readonly lit?: boolean;
  /** Whether it uses weak inks, as light, trails and merged cells do. */
  readonly shaded?: boolean;
  /** Whether it has slices, which must stand out from the background. */
  readonly sliced?: boolean;
}

interface Colouring {
  readonly palette: readonly Colour[];
  /** For each state its index in the palette, and 0 for the dead. */
  readonly inks: Uint8Array;
}

/**
 * A weak ink sinks into the panel on a flat picture, and into shadow on a lit one. A picture with
 * no weak ink has room for a colour in each. States that find no room take the nearest colour.
 */
export function colouringOf(rule: Rule, look: Look = {}): Colouring {
  const wanted = stateColours(rule, look);
  const distinct = [...new Map(wanted.map((colour) => [String(colour), colour])).values()];
  const isCrowded = distinct.length > TONES && !look.shaded;
  const kept = evenly(distinct, isCrowded ? TONES * STRENGTHS : TONES);
  const slots = kept.map((_, i) =>
    isCrowded ? FIRST_INK + i : inkOf(toneOfState(i + 1, kept.length + 1)),
  );

  const ramp = !look.palette && rule.colours.slice(1).some(Boolean) ? wanted : rampOf(look);
  const tones = Array.from({ length: TONES }, (_, tone) => along(ramp, tone / (TONES - 1)));
  kept.forEach((colour, i) => (tones[toneOf(slots[i])] = colour));

  // A table's colours were chosen to show on the colour that it gives to state 0.
  const { background = (look.palette ?? look.theme) ? undefined : rule.colours[0] } = look;
  const { backdrop, floor, shadow } = sceneryOf({ ...look, background });
  const palette = Array.from({ length: 256 }, (_, index) => {
    if (index < FIRST_FLOOR) return backdrop[index] ?? backdrop[BACKGROUND];
    if (index < FIRST_INK) return along(floor, (index - FIRST_FLOOR) / (FLOOR_SHADES - 1));
    if (isCrowded) return kept[index - FIRST_INK] ?? shadow;
    const [tone, share] = [tones[toneOf(index)], (strengthOf(index) + 1) / STRENGTHS];
    if (!look.lit) return blend(backdrop[PANEL], tone, share);
    return blend(shadow, deepened(tone, 1 + 2.2 * (1 - share)), share);
  });
  return { palette, inks: Uint8Array.of(0, ...wanted.map((it) => slots[nearest(it, kept)])) };
}

/** At most so many colours, evenly spaced along a list. */
function evenly(list: readonly Colour[], most: number): readonly Colour[] {
  const at = (i: number) => Math.round((i * (list.length - 1)) / (most - 1));
  return list.length <= most ? list : Array.from({ length: most }, (_, i) => list[at(i)]);
}

function nearest(colour: Colour, others: readonly Colour[]): number {
  const distances = others.map((other) => Math.hypot(...other.map((at, i) => at - colour[i])));
  return distances.indexOf(Math.min(...distances));
}

const [BLACK, WHITE] = [0x000000, 0xffffff].map(fromHex);

/** All but the cells: the theme's colours, or tints of the user's background. */
function sceneryOf({ theme = 'dark', background, sliced }: Look) {
  const { backdrop, floor } = THEMES[theme];
  const shadow = fromHex(THEMES[theme].shadow);
  if (!background) return { backdrop: backdrop.map(fromHex), floor: floor.map(fromHex), shadow };
  const [red, green, blue] = background;
  const contrast = 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? BLACK : WHITE;
  const tint = (share: number) => blend(background, contrast, share);
  return {
    backdrop: [0, sliced ? 0.06 : 0, 0.11, 0.22, 0.55].map(tint),
    floor: [blend(tint(0.1), BLACK, 0.35), tint(0.1)],
    shadow,
  };
}
