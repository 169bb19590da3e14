// Files, text and links: every way that a world comes in.
import { checkFileSize } from '../../lib';
import type { Command, Source } from '../model/commands';
import { formOf, starter } from '../model/form';
import type { Table } from '../model/tables';
import { viewFrom } from '../model/view';
import { engine } from './engine';
import { load, pauseAnd, restoreExtent } from './session';
import { chosenView, complain, dialog, notice, status, tell } from './state';
import { warnOfStorage } from './storage';

/** The latest pattern that could not open for want of a rule table. */
let waiting: { readonly table: string; readonly command: Command } | undefined;

async function open(command: Command): Promise<void> {
  try {
    await load(command);
    waiting = undefined;
  } catch (error) {
    const table = /no table '(.+)\.rule'/.exec((error as Error).message)?.[1];
    if (table) waiting = { table, command };
    throw error;
  }
}

const isTableFile = (name = ''): boolean => /\.rule$/i.test(name);

async function addTable({ data, name }: Source): Promise<Table> {
  const table = await engine.call('addTable', data, name);
  for (const each of table.names) await engine.call('storeTable', each).catch(warnOfStorage);
  return table;
}

/** Opens the pattern that waits for a table, or else gives the table to this world. */
async function applyTable(source: Source): Promise<void> {
  const { names, dimensions = status.value.setting.shape.length } = await addTable(source);
  if (waiting && names.includes(waiting.table)) return open(waiting.command);
  const { setting } = status.value;
  const form = setting.shape.length === dimensions ? formOf(setting) : starter(dimensions);
  await pauseAnd({ kind: 'configure', form: { ...form, rule: names[0], renews: true } });
  dialog.value = undefined;
  tell(
    `The rule is now ${names[0]}, and patterns that name it will open. ${notice.value?.text ?? ''}`,
  );
}

async function openSource(source: Source): Promise<void> {
  if (isTableFile(source.name)) return applyTable(source);
  try {
    await open({ kind: 'open', ...source });
  } catch (error) {
    if (!/a rule table with no pattern/.test((error as Error).message)) throw error;
    await applyTable(source);
  }
}

async function openFile(file: File): Promise<void> {
  try {
    checkFileSize(file.size);
    await openSource({ data: new Uint8Array(await file.arrayBuffer()), name: file.name });
  } catch (error) {
    throw new Error(`Could not open ${file.name}: ${(error as Error).message}`, { cause: error });
  }
}

/** Any rule tables, and then one pattern. */
export async function openFiles(files: readonly File[]): Promise<void> {
  const tables = files.filter(({ name }) => isTableFile(name));
  const [pattern, ...rest] = files.filter((file) => !tables.includes(file));
  for (const table of tables)
    await (pattern ? addTable({ data: await table.text(), name: table.name }) : openFile(table));
  if (pattern) await openFile(pattern);
  if (rest.length > 0) tell(`Opened ${pattern.name} alone: a scene is one pattern`);
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.onchange = () => openFiles([...(input.files ?? [])]).catch(complain);
  input.click();
}

/** The fragment, if the text is an address that has one. */
export const linkIn = (text: string) => /^\s*https?:\S*?#(\S+)\s*$/.exec(text)?.[1];

/** Opens a pattern in any text format, a rule table, a census id, a catalogue name or a link to a scene. */
export function openText(text: string, rule?: string): Promise<void> {
  const fragment = linkIn(text);
  return fragment ? openLink(fragment) : openSource({ data: text, rule });
}

async function openLink(fragment: string): Promise<void> {
  const link = new URLSearchParams(fragment);
  try {
    const path = link.get('fetch');
    await open(path ? await fetched(path) : { kind: 'link', fragment });
  } catch (error) {
    throw new Error(`Could not open the link: ${(error as Error).message}`, { cause: error });
  }
  if (!link.has('view')) return;
  try {
    const view: { extent?: unknown } = Object(JSON.parse(link.get('view')!));
    chosenView.value = viewFrom(view);
    await restoreExtent(view.extent);
  } catch {
    tell('The end of the link is missing: its cells are whole, but its view is lost');
  }
}

/** A link may name a file of the studio's own site, and of no other. */
async function fetched(path: string): Promise<Command> {
  const response = await fetch(path, { mode: 'same-origin' }).catch((cause) => {
    throw new Error(`${path} is not on this site, or the site cannot be reached`, { cause });
  });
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
