import names from 'color-name';
import { LifeError, show } from './errors';

/** Each from 0 to 255. */
export type Colour = readonly [red: number, green: number, blue: number];

/** `'#f80'`, `'#ff8800'`, a CSS name such as `'teal'`, or three numbers from 0 to 255. */
export type ColourSpec = string | Colour;

const isPart = (part: number) => Number.isInteger(part) && part >= 0 && part <= 255;

export function toColour(spec: ColourSpec): Colour {
  if (Array.isArray(spec) && spec.length === 3 && spec.every(isPart)) return spec as Colour;
  const text = typeof spec === 'string' ? spec.trim().toLowerCase() : '';
  if (Object.hasOwn(names, text)) return names[text as keyof typeof names];
  // A shell takes # for a comment, so it may be left out.
  const [, hex] = /^#?([\da-f]{3}|[\da-f]{6})$/.exec(text) ?? [];
  if (hex) return fromHex(parseInt(hex.length === 3 ? hex.replace(/./g, '$&$&') : hex, 16));
  throw new LifeError(`${show(spec)} is not a colour such as '#ff8800', '#f80' or 'teal'`);
}

export const fromHex = (hex: number): Colour => [hex >> 16, (hex >> 8) & 255, hex & 255];

const colourFrom = (partAt: (channel: number) => number): Colour => [
  Math.round(partAt(0)),
  Math.round(partAt(1)),
  Math.round(partAt(2)),
];

export const blend = (from: Colour, to: Colour, share: number): Colour =>
  colourFrom((i) => from[i] + (to[i] - from[i]) * share);

/** Raises saturation, since a colour that is only darkened looks muddy. */
export function deepened(colour: Colour, power: number): Colour {
  const peak = Math.max(...colour, 1);
  return colourFrom((i) => peak * (colour[i] / peak) ** power);
}

/** The colour that share of the way along a gradient. */
export function along(stops: readonly Colour[], share: number): Colour {
  const at = share * (stops.length - 1);
  return blend(stops[Math.floor(at)], stops[Math.ceil(at)], at % 1);
}
