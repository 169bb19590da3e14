/** The colours of the board itself; those of the page around it are in style.css. */
export const PALETTES = {
  dark: {
    outside: '#0a0e1a',
    dead: '#121a2e',
    grid: '#1e2945',
    liveNear: '#5eead4',
    liveFar: '#7cb8ff',
    young: '#fbbf24',
    old: '#c0266d',
    ghost: '#6d5dfc',
    ink: '#9aa8c7',
    cursor: '#ffffff',
    neighbour: '#fbbf24',
  },
  light: {
    outside: '#e9edf5',
    dead: '#ffffff',
    grid: '#e1e6f0',
    liveNear: '#0d9488',
    liveFar: '#3b4fe0',
    young: '#ea7a0c',
    old: '#f9a8d4',
    ghost: '#a78bfa',
    ink: '#55617c',
    cursor: '#111827',
    neighbour: '#e8590c',
  },
};

export type PaletteName = keyof typeof PALETTES;
export type Palette = (typeof PALETTES)[PaletteName];

export const rgb = (hex: string): number[] =>
  [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
