import { hold } from './editing';
import { engine } from './engine';
import { linkIn, openText } from './files';
import { asJob } from './jobs';
import { perform } from './session';
import { dialog, notice, selection, tell } from './state';

/** The text of the selection that the engine has a copy of. */
let copiedText: string | undefined;

/** The selection, or with none the whole pattern. */
export async function copyRle(): Promise<void> {
  const isPart = selection.value !== undefined;
  copiedText = undefined;
  const bytes = await asJob(
    'Copying',
    (helper, snapshot) => helper.call('write', snapshot),
    engine.call('copy'),
  );
  if (!bytes) return;
  const text = new TextDecoder().decode(bytes);
  if (isPart) copiedText = text;
  await copy(text);
  tell(`Copied the ${isPart ? 'selection' : 'pattern'} as RLE`);
}

export const cut = () => Promise.all([copyRle(), perform({ kind: 'clearInside' })]);

export async function copy(text: string): Promise<void> {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // Over plain HTTP there is only the copy command, which must come soon after a key or a click.
  const supply = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
  };
  addEventListener('copy', supply);
  const copied = document.execCommand('copy');
  removeEventListener('copy', supply);
  if (!copied) throw new Error('The browser did not allow the copy; use Save as instead');
}

/** A pattern becomes a part. A link, or a pattern that this world cannot take, is opened. */
export async function paste(text: string): Promise<void> {
  if (linkIn(text)) return openText(text);
  try {
    // Windows gives each line a carriage return.
    await hold(text.replaceAll('\r', '') === copiedText ? undefined : { data: text });
  } catch (error) {
    await openText(text);
    if (!notice.value) tell(`Opened in place of the board. ${(error as Error).message}.`);
  }
}

/** Where a page may not read the clipboard, a field can still be pasted into. */
export async function pasteByMenu(): Promise<void> {
  const text = (await navigator.clipboard?.readText().catch(() => '')) || copiedText;
  if (text) await paste(text);
  else dialog.value = 'text';
}
