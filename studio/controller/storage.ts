// Each tab keeps its own scene across reloads, and a new tab starts from the latest of any.
import { effect } from '@preact/signals';
import { freshFor, viewFrom } from '../model/view';
import { coalesced } from './coalesced';
import { engine } from './engine';
import * as state from './state';

const [PAGE, THEME] = ['life-n:page', 'life-n:theme'];

/** What the page adds to a stored scene. */
interface PageState {
  /** The scene's key. */
  readonly tab?: string;
  readonly view?: unknown;
  readonly playing?: boolean;
  readonly extent?: unknown;
  /** Version 0.1 has one density for every rule. */
  readonly soup?: { readonly seed: string; readonly density?: number };
  readonly densities?: typeof state.densities.value;
  readonly file?: state.SavedFile;
  /** Left only by a page that ends, so a reload finds it and a duplicated tab does not. */
  readonly writer?: string;
}

let warned = false;

/** Storage may be full or switched off. The studio says so once and goes on without it. */
export function warnOfStorage(error: unknown): undefined {
  if (!warned)
    state.complain(`The browser will not keep this scene, so save it to a file (${error})`);
  warned = true;
}

export const autosave = coalesced(async () => {
  const strokes = state.unsavedStrokes.value;
  const key = await engine.call('autosave').catch(warnOfStorage);
  if (!key) return;
  state.unsavedStrokes.value -= strokes;
  state.sceneKey.value = key;
  storePage();
});

export function recallTheme(): void {
  state.theme.value = matchMedia('(prefers-color-scheme: light)').matches ? 'light' : 'dark';
  withStorage(() => {
    const chosen = localStorage.getItem(THEME);
    if (chosen === 'light' || chosen === 'dark') state.theme.value = chosen;
  });
}

export function switchTheme(): void {
  state.theme.value = state.theme.value === 'dark' ? 'light' : 'dark';
  withStorage(() => localStorage.setItem(THEME, state.theme.value));
}

/** Brings back the last scene if there is one, and returns how the page showed it. */
export async function recallScene(): Promise<PageState | undefined> {
  try {
    const pages = [sessionStorage, localStorage].map((storage): PageState =>
      JSON.parse(storage.getItem(PAGE) ?? '{}'),
    );
    const key = (state.sceneKey.value = await engine.call('recall', pages[0].tab, pages[0].writer));
    const page = key ? (pages.find(({ tab }) => tab === key) ?? {}) : undefined;
    await engine.call('fit', page?.extent);
    return page;
  } catch (error) {
    return warnOfStorage(error);
  }
}

export function restorePage({ view, soup, densities, file }: PageState): void {
  state.chosenView.value = view
    ? viewFrom(view)
    : freshFor(state.chosenView.value, state.dimensions.value);
  if (soup) state.seed.value = soup.seed;
  if (soup?.density) state.chooseDensity(soup.density);
  if (densities) state.densities.value = densities;
  if (file) state.rememberFile(state.status.value.id, file);
}

export async function rememberPage(): Promise<void> {
  effect(() => storePage());
  void autosave();
  addEventListener('beforeunload', (event) => {
    if (state.unsavedStrokes.value > 0 || state.jobs.value.length > 0) event.preventDefault();
  });
  const writer = await engine.call('writer');
  addEventListener('pagehide', () => storePage(writer));
  addEventListener('pageshow', () => storePage());
}

function storePage(writer?: string): void {
  const page: PageState = {
    tab: state.sceneKey.value,
    view: state.chosenView.value,
    playing: state.playing.value,
    extent: state.extent.value,
    soup: { seed: state.seed.value },
    densities: state.densities.value,
    file: state.savedFile.value,
    writer,
  };
  withStorage(() => {
    for (const storage of [sessionStorage, localStorage])
      storage.setItem(PAGE, JSON.stringify(page));
  });
}

function withStorage(use: () => void): void {
  try {
    use();
  } catch (error) {
    warnOfStorage(error);
  }
}
