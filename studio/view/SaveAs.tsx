import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { engine } from '../controller/engine';
import { saveAs, savePicture } from '../controller/output';
import { complain, savedFile, status } from '../controller/state';
import type { Choice, FileFormat } from '../model/saving';
import { Select, submitting, TextField } from './controls';
import { takeGif, takePng } from './picture';

type AnyChoice = Choice<FileFormat | 'png' | 'gif'>;
const PICTURES: AnyChoice[] = [
  { format: 'gif', title: 'Animation of this view', extension: 'gif', isExport: true },
  { format: 'png', title: 'Picture of this view', extension: 'png', isExport: true },
];

export function SaveAs() {
  const { typed, target } = savedFile.peek() ?? {};
  const name = useSignal(typed ?? status.peek().about.name.replace(/[\\/:*?"<>|]/g, '-'));
  const choices = useSignal<readonly AnyChoice[]>([]);
  const chosen = useSignal<AnyChoice>();
  useEffect(() => {
    engine.call('formats').then((fitting) => {
      choices.value = [...fitting, ...PICTURES];
      chosen.value = fitting.find(({ format }) => format === target?.choice.format) ?? fitting[0];
    }, complain);
  }, []);

  function write({ format, ...choice }: AnyChoice): Promise<void> {
    const stem = name.value.trim().replace(new RegExp(`\\.${choice.extension}$`), '') || 'Untitled';
    if (format !== 'png' && format !== 'gif') return saveAs(stem, { format, ...choice });
    return savePicture(stem, format, format === 'png' ? takePng : takeGif);
  }

  return (
    <form class="stack" onSubmit={submitting(() => chosen.value && write(chosen.value))}>
      <TextField
        label="Name"
        autofocus
        value={name.value}
        onInput={(typed) => (name.value = typed)}
      />
      <Select
        label="Format"
        value={chosen.value}
        options={choices.value.map((each) => [each, `${each.title} (.${each.extension})`] as const)}
        onChange={(each) => (chosen.value = each)}
      />
      <button class="worded primary" disabled={!chosen.value}>
        Save
      </button>
    </form>
  );
}
