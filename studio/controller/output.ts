// Files and links: the ways that a world goes out.
import type { Choice } from '../model/saving';
import { engine } from './engine';
import { asJob } from './jobs';
import { chosenView, dialog, rememberFile, savedFiles, status, tell } from './state';

/** The longest address that Firefox opens. */
const MAX_LINK = 2 ** 20;

/** Nothing if the user cancels. */
export async function makeLink(): Promise<string | undefined> {
  const { extent } = status.value;
  const view = new URLSearchParams({ view: JSON.stringify({ ...chosenView.value, extent }) });
  const scene = await asJob('Making a link', (helper, snapshot) => helper.call('link', snapshot));
  const link = scene && `${location.href.split('#')[0]}#${scene}&${view}`;
  if (!link || link.length <= MAX_LINK) return link;
  throw new Error('This scene is too large for a link; save it as a file instead');
}

/** The scene as it is at this call, whatever is done to it before the engine answers. */
const sceneNow = () => ({ id: engine.call('id'), snapshot: engine.call('snapshot') });

/** Only a file that opens again as the scene becomes the one that Save writes. */
export async function saveAs(name: string, choice: Choice, scene = sceneNow()): Promise<void> {
  const { format, extension, isExport } = choice;
  const file = `${name}.${extension}`;
  dialog.value = undefined;
  rememberFile(await scene.id, { typed: name });
  const bytes = await asJob(
    `Writing ${file}`,
    (helper, snapshot) => helper.call('write', snapshot, format),
    scene.snapshot,
  );
  if (!bytes) return;
  download(bytes, file);
  if (!isExport) rememberFile(await scene.id, { target: { name, choice } });
  tell(`${isExport ? 'Exported' : 'Saved'} ${file}`);
}

export async function savePicture(
  name: string,
  extension: string,
  take: () => Promise<Blob | Uint8Array | null | undefined>,
): Promise<void> {
  dialog.value = undefined;
  rememberFile(status.value.id, { typed: name });
  const picture = await take();
  if (!picture) return;
  download(picture, `${name}.${extension}`);
  tell(`Exported ${name}.${extension}`);
}

/** Asks for a name unless this scene has been saved, in a format that can still hold it. */
export async function save(): Promise<void> {
  const [fitting, scene] = [engine.call('formats'), sceneNow()];
  const target = savedFiles.value[await scene.id]?.target;
  if (target && (await fitting).some(({ format }) => format === target.choice.format))
    await saveAs(target.name, target.choice, scene);
  else dialog.value = 'saveAs';
}

function download(contents: Blob | Uint8Array, file: string): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
