// Each tab keeps its own scene across reloads, and a new tab starts from the latest of any.
import { effect } from '@preact/signals';
import { viewFrom } from '../model/view';
import { coalesced, engine } from './engine';
import { chosenView, complain, playing, soup, theme } from './state';

const [PAGE, THEME] = ['life-n:page', 'life-n:theme'];

interface Page {
  readonly view?: unknown;
  readonly playing?: boolean;
  readonly soup?: typeof soup.value;
}

let tab = Math.random().toString(36).slice(2);
let warned = false;

/** Storage may be full or switched off. The studio says so once and goes on without it. */
function warn(error: unknown): undefined {
  if (!warned) complain(`The browser will not keep this scene, so save it to a file (${error})`);
  warned = true;
}

export const keep = coalesced(() => engine.call('keep', tab).catch(warn));

/** Brings back the last scene if there is one, and says whether to play. */
export async function recall(): Promise<boolean> {
  theme.value = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  try {
    const chosen = localStorage.getItem(THEME);
    if (chosen === 'light' || chosen === 'dark') theme.value = chosen;
    const own = sessionStorage.getItem(PAGE);
    const page: Page & { tab?: string } = JSON.parse(own ?? localStorage.getItem(PAGE) ?? '{}');
    if (own && page.tab) tab = page.tab;
    if (!page.tab || !(await engine.call('recall', page.tab))) return !calm;
    chosenView.value = viewFrom(page.view);
    soup.value = page.soup ?? soup.value;
    return page.playing === true;
  } catch (error) {
    return warn(error) ?? !calm;
  }
}

export function rememberPage(): void {
  effect(() => {
    const page: Page = { view: chosenView.value, playing: playing.value, soup: soup.value };
    const text = JSON.stringify({ ...page, tab });
    store(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(PAGE, text)));
  });
  void keep();
}

export function switchTheme(): void {
  theme.value = theme.value === 'dark' ? 'light' : 'dark';
  store(() => localStorage.setItem(THEME, theme.value));
}

function store(write: () => void): void {
  try {
    write();
  } catch (error) {
    warn(error);
  }
}
