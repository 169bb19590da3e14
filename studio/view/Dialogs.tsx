import { useSignal } from '@preact/signals';
import { X } from 'lucide-preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { copy } from '../controller/clipboard';
import { hold } from '../controller/editing';
import { openText } from '../controller/files';
import { makeLink } from '../controller/output';
import { goTo } from '../controller/running';
import { complain, dialog, notice, status, tell } from '../controller/state';
import { generationFrom } from '../model/speed';
import { Catalogue } from './Catalogue';
import { Keys } from './Keys';
import { SaveAs } from './SaveAs';
import { AllScenes } from './Scenes';
import { Field, type Parent, submitting, TextButton, TextField } from './controls';

const DIALOGS = {
  catalogue: ['Catalogue', Catalogue],
  parts: ['Catalogue', Catalogue],
  goTo: ['Go to generation', GoTo],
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

function Modal({ title, children }: Parent & { title: string }) {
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

function Link() {
  const link = useSignal('');
  useEffect(() => void makeLink().then((made) => (link.value = made ?? ''), complain), []);
  const copyLink = () => copy(link.value).then(() => (close(), tell('Copied the link')));
  return (
    <form class="stack" onSubmit={submitting(copyLink)}>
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
  const givenRule = () => rule.value.trim() || undefined;
  return (
    <form class="stack" onSubmit={submitting(() => openText(text.value, givenRule()))}>
      <Field label="A pattern in any text format, a rule table, a census id, or a link">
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
      <div class="row even">
        <TextButton onClick={() => hold({ data: text.value, rule: givenRule() })}>
          Add to board
        </TextButton>
        <button class="worded primary">Open</button>
      </div>
    </form>
  );
}

function GoTo() {
  const typed = useSignal('');
  const go = () => goTo(generationFrom(typed.value, status.value.generation));
  return (
    <form class="stack" onSubmit={submitting(go)}>
      <TextField
        label="Generation to go to"
        autofocus
        placeholder="1,000 or 1e6 or 2^30 or +100"
        value={typed.value}
        onInput={(text) => (typed.value = text)}
      />
      <button class="worded primary">Go</button>
    </form>
  );
}
