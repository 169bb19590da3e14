/**
 * Pictures are drawn straight into the indices of one palette, so nothing is ever quantised.
 *
 *     0..4     background, panel, grid line, outline, label
 *     5        clear, in a GIF: the frame before shows through
 *     16..31   the floor under voxels, from shadow to light
 *     32..255  inks: 16 tones along the theme's ramp, each in 14 strengths
 */
export type Colour = readonly [red: number, green: number, blue: number];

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

export const THEMES = {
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

/** A weak ink sinks into the panel on a flat picture, and into shadow on a `lit` one. */
export function paletteOf(theme: Theme, { lit = false } = {}): Colour[] {
  const { backdrop, floor, shadow, ramp } = THEMES[theme];
  const weakest = colourOf(lit ? shadow : backdrop[PANEL]);
  return Array.from({ length: 256 }, (_, index) => {
    if (index < FIRST_FLOOR) return colourOf(backdrop[index] ?? backdrop[BACKGROUND]);
    if (index < FIRST_INK) return along(floor, (index - FIRST_FLOOR) / (FLOOR_SHADES - 1));
    const tone = along(ramp, toneOf(index) / (TONES - 1));
    const share = (strengthOf(index) + 1) / STRENGTHS;
    return blend(weakest, lit ? deepened(tone, 1 + 2.2 * (1 - share)) : tone, share);
  });
}

const colourOf = (hex: number): Colour => [hex >> 16, (hex >> 8) & 255, hex & 255];

const colourFrom = (partAt: (channel: number) => number): Colour => [
  Math.round(partAt(0)),
  Math.round(partAt(1)),
  Math.round(partAt(2)),
];

const blend = (from: Colour, to: Colour, share: number): Colour =>
  colourFrom((i) => from[i] + (to[i] - from[i]) * share);

/** Raises saturation, since a colour that is only darkened looks muddy. */
const deepened = (colour: Colour, power: number): Colour =>
  colourFrom((i) => Math.max(...colour) * (colour[i] / Math.max(...colour)) ** power);

function along(stops: readonly number[], share: number): Colour {
  const at = share * (stops.length - 1);
  return blend(colourOf(stops[Math.floor(at)]), colourOf(stops[Math.ceil(at)]), at % 1);
}
