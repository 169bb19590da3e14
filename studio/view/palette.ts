import { range } from '../model/geometry';
import type { Status } from '../model/scene';

/** The colours of the board itself; those of the page around it are in style.css. */
const PALETTES = {
  dark: {
    outside: '#0a0e1a',
    dead: '#121a2e',
    grid: '#1e2945',
    liveNear: '#5eead4',
    liveFar: '#7cb8ff',
    young: '#fbbf24',
    old: '#c0266d',
    history: '#6d5dfc',
    ink: '#9aa8c7',
    cursor: '#ffffff',
    neighbour: '#fbbf24',
    selection: '#60a5fa',
    part: '#f472b6',
  },
  light: {
    outside: '#e9edf5',
    dead: '#ffffff',
    grid: '#e1e6f0',
    liveNear: '#0d9488',
    liveFar: '#3b4fe0',
    young: '#ea7a0c',
    old: '#f9a8d4',
    history: '#a78bfa',
    ink: '#55617c',
    cursor: '#111827',
    neighbour: '#e8590c',
    selection: '#2563eb',
    part: '#db2777',
  },
};

export type PaletteName = keyof typeof PALETTES;
export type Palette = (typeof PALETTES)[PaletteName];

export const levelsOf = (hex: string): number[] =>
  [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

export const rgb = (hex: string): number[] => levelsOf(hex).map((level) => level / 255);

const hexOf = (levels: readonly number[]): string =>
  `#${levels.map((level) => Math.round(level).toString(16).padStart(2, '0')).join('')}`;

type Legend = Pick<Status, 'states' | 'colours'>;

const blend = (from: string, to: string, share: number): string =>
  hexOf(levelsOf(from).map((level, channel) => level + (levelsOf(to)[channel] - level) * share));

/** A rule's own colours are chosen against its own ground, which is dark unless it says otherwise. */
export function paletteFor({ colours }: Legend, theme: PaletteName): Palette {
  if (!colours.some(Boolean)) return PALETTES[theme];
  const dead = colours[0] ? hexOf(colours[0]) : PALETTES.dark.dead;
  const own = PALETTES[Math.min(...levelsOf(dead)) > 128 ? 'light' : 'dark'];
  const { outside, ink } = PALETTES[theme];
  return { ...own, outside, ink, dead, grid: blend(dead, own.ink, 0.14) };
}

/** The colour of each state. Where the rule gives none, those past 1 run from young to old. */
export const coloursOf = ({ states, colours }: Legend, palette: Palette): string[] =>
  range(states).map((state) => {
    const own = colours[state];
    if (own) return hexOf(own);
    if (state < 2) return state ? palette.liveNear : palette.dead;
    return blend(palette.young, palette.old, (state - 2) / Math.max(1, states - 3));
  });
