import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { ACTIONS, MENUS } from '../controller/actions';
import { engine } from '../controller/engine';
import { openText } from '../controller/files';
import { copy, makeLink, saveAs, savePicture } from '../controller/output';
import { complain, dialog, notice, savedFile, status, tell } from '../controller/state';
import type { Choice, FileFormat } from '../model/saving';
import { Catalogue } from './Catalogue';
import { Field, Select, submitting, TextField } from './controls';
import { AllScenes } from './Scenes';
import { photograph } from './Stage';

const DIALOGS = {
  catalogue: ['Catalogue', Catalogue],
  scenes: ['All scenes', AllScenes],
  saveAs: ['Save as', SaveAs],
  link: ['Share a link', Link],
  text: ['Open text or id', Text],
  keys: ['Keys and mouse', Keys],
} as const;

const close = () => void (dialog.value = undefined);

export function Dialogs() {
  if (!dialog.value) return null;
  const [title, Body] = DIALOGS[dialog.value];
  return (
    <Modal title={title}>
      <Body />
    </Modal>
  );
}

function Modal({ title, children }: { title: string; children: ComponentChildren }) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = ref.current!;
    notice.value = undefined;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={dialog.value}
      aria-label={title}
      onCancel={close}
      onMouseDown={({ target }) => target === ref.current && close()}
    >
      <div class="row">
        <h2>{title}</h2>
        <button class="icon" aria-label="Close" onClick={close}>
          <X size={18} />
        </button>
      </div>
      <div class="stack">
        {children}
        {notice.value?.isError && (
          <p class="fault" role="alert">
            {notice.value.text}
          </p>
        )}
      </div>
    </dialog>
  );
}

type AnyChoice = Choice<FileFormat | 'png'>;
const PICTURE: AnyChoice = {
  format: 'png',
  title: 'Picture of this view',
  extension: 'png',
  isExport: true,
};

function SaveAs() {
  const { typed, target } = savedFile.peek() ?? {};
  const name = useSignal(typed ?? status.peek().about.name.replace(/[\\/:*?"<>|]/g, '-'));
  const choices = useSignal<readonly AnyChoice[]>([]);
  const chosen = useSignal<AnyChoice>();
  useEffect(() => {
    engine.call('formats').then((fitting) => {
      choices.value = [...fitting, PICTURE];
      chosen.value = fitting.find(({ format }) => format === target?.choice.format) ?? fitting[0];
    }, complain);
  }, []);

  async function write({ format, ...choice }: AnyChoice): Promise<void> {
    const stem = name.value.trim().replace(new RegExp(`\\.${choice.extension}$`), '') || 'Untitled';
    if (format !== 'png') return saveAs(stem, { format, ...choice });
    const picture = await photograph();
    if (picture) savePicture(stem, picture);
  }

  return (
    <form
      class="stack"
      onSubmit={submitting(() => chosen.value && write(chosen.value).catch(complain))}
    >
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

function Link() {
  const link = useSignal('');
  useEffect(() => void makeLink().then((made) => (link.value = made ?? ''), complain), []);
  const copyLink = () => copy(link.value).then(() => (close(), tell('Copied the link')));
  return (
    <form class="stack" onSubmit={submitting(() => copyLink().catch(complain))}>
      <p class="hint">
        The link itself holds the cells, the rule and the view. Nothing is uploaded.
      </p>
      <Field label="Link">
        <input
          type="text"
          readOnly
          value={link.value}
          onFocus={(event) => event.currentTarget.select()}
        />
      </Field>
      <button class="worded primary" disabled={!link.value}>
        Copy
      </button>
    </form>
  );
}

function Text() {
  const [text, rule] = [useSignal(''), useSignal('')];
  return (
    <form
      class="stack"
      onSubmit={submitting(() =>
        openText(text.value, rule.value.trim() || undefined).catch(complain),
      )}
    >
      <Field label="A pattern in any text format, a census id, or a link">
        <textarea
          rows={6}
          autofocus
          required
          spellcheck={false}
          placeholder="xq4_153"
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
      </Field>
      <TextField
        label="Rule, if not the pattern's own"
        value={rule.value}
        onInput={(typed) => (rule.value = typed)}
      />
      <button class="worded primary">Open</button>
    </form>
  );
}

const ON_THE_BOARD = [
  ['Draw, erase', 'Left drag', 'Right drag'],
  ['Pan or orbit', 'Shift+drag', 'Shift+arrows'],
  ['Zoom', 'Wheel', 'Pinch'],
  ['Move the cursor', 'Arrows'],
  ['…along further axes', 'PgUp PgDn', 'Home End', '{ }', '( )'],
  ['Draw, erase at the cursor', 'Enter', 'Delete'],
  ['Open a pattern', 'Ctrl+V', 'Drop a file'],
];

function Keys() {
  const groups = Object.entries(MENUS).map(
    ([title, names]) =>
      [title, names.map((name) => [ACTIONS[name].label, ...ACTIONS[name].keys])] as const,
  );
  return (
    <div class="columns">
      {[['On the board', ON_THE_BOARD] as const, ...groups].map(([title, rows]) => (
        <section>
          <h3>{title}</h3>
          {rows.map(([label, ...keys]) => (
            <p class="row">
              <span>{label}</span>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
