import { checkFileSize } from '../../lib';
// Files, the clipboard and links: every way that a world comes in.
import type { Command } from '../model/commands';
import { viewFrom } from '../model/view';
import { load } from './session';
import { chosenView, complain } from './state';

export async function openFile(file: File): Promise<void> {
  try {
    checkFileSize(file.size);
    await load({ kind: 'open', data: new Uint8Array(await file.arrayBuffer()), name: file.name });
  } catch (error) {
    throw new Error(`Could not open ${file.name}: ${(error as Error).message}`, { cause: error });
  }
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file' });
  input.onchange = () => input.files?.[0] && openFile(input.files[0]).catch(complain);
  input.click();
}

/** Opens a pattern in any text format, a census id, a catalogue name or a link to a scene. */
export function openText(text: string, rule?: string): Promise<void> {
  const fragment = /^\s*https?:\S*?#(\S+)\s*$/.exec(text)?.[1];
  return fragment ? openLink(fragment) : load({ kind: 'open', data: text, rule });
}

export async function openLink(fragment: string): Promise<void> {
  const link = new URLSearchParams(fragment);
  try {
    const view = viewFrom(JSON.parse(link.get('view') ?? '{}'));
    const path = link.get('fetch');
    await load(path ? await fetched(path) : { kind: 'link', fragment });
    if (link.has('view')) chosenView.value = view;
  } catch (error) {
    throw new Error(`Could not open the link: ${(error as Error).message}`, { cause: error });
  }
}

/** A link may name a file of the studio's own site, and of no other. */
async function fetched(path: string): Promise<Command> {
  const response = await fetch(path, { mode: 'same-origin' });
  if (!response.ok) throw new Error(`the server has no ${path} (status ${response.status})`);
  const data = new Uint8Array(await response.arrayBuffer());
  return { kind: 'open', data, name: path.split('/').at(-1) };
}

/** The link leaves the address bar once followed, or a reload would throw later work away. */
export async function followAddress(): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!fragment) return;
  history.replaceState(null, '', location.pathname + location.search);
  await openLink(fragment);
}

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.matches('textarea, select, input:not([type=range], [type=checkbox])');

export function listenForFiles(): void {
  const receive = (event: Event, data: DataTransfer | null) => {
    const [file, text] = [data?.files[0], data?.getData('text/plain')];
    if (!file && (!text || isTyping(event))) return;
    event.preventDefault();
    (file ? openFile(file) : openText(text!)).catch(complain);
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => receive(event, event.dataTransfer));
  addEventListener('paste', (event) => receive(event, event.clipboardData));
  addEventListener('hashchange', () => followAddress().catch(complain));
}
