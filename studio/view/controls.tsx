import type { ComponentChildren } from 'preact';
import { type Action, trigger } from '../controller/action';

export const count = (value: bigint | number): string => value.toLocaleString('en');

export const focusStage = (): void =>
  document
    .querySelector<HTMLElement>('.stage')
    ?.focus({ focusVisible: false, preventScroll: true } as FocusOptions);

/** A click gives the board the focus, so that Space plays, whichever control had it. */
export function toStage(event: Event): void {
  event.preventDefault();
  focusStage();
}

export const TextButton = (props: { onClick: () => void; children: ComponentChildren }) => (
  <button type="button" class="worded" onMouseDown={toStage} {...props} />
);

export function Button({
  action,
  text = false,
  class: kind = '',
}: {
  action: Action;
  text?: boolean;
  class?: string;
}) {
  return (
    <button
      type="button"
      class={`${text ? 'worded' : 'icon'} ${kind}`}
      aria-label={action.label}
      title={`${action.label} (${action.keys[0]})`}
      aria-pressed={action.checked?.()}
      disabled={action.enabled?.() === false}
      onMouseDown={toStage}
      onClick={() => trigger(action)}
    >
      <action.icon size={text ? 16 : 18} />
      {text && <span>{action.label.replace('…', '')}</span>}
    </button>
  );
}

/** The box follows the action, which may refuse, and not the click. */
export function Checkbox({ action }: { action: Action }) {
  const onChange = ({ currentTarget: box }: { currentTarget: HTMLInputElement }) => {
    box.checked = !box.checked;
    trigger(action);
  };
  return (
    <label class="check" onClick={({ detail: clicks }) => clicks > 0 && setTimeout(focusStage)}>
      <input type="checkbox" checked={action.checked?.()} onChange={onChange} />
      {action.label}
    </label>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface Typing {
  label: string;
  value: string;
  placeholder?: string;
  autofocus?: boolean;
  onInput: (value: string) => void;
}

export function TextField({ label, onInput, ...input }: Typing) {
  return (
    <Field label={label}>
      <input
        type="text"
        {...input}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </Field>
  );
}

interface Choosing<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, options, onChange }: Choosing<Value>) {
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={options.findIndex(([each]) => each === value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </Field>
  );
}

export function Segments<Value>({ label, value, options, onChange }: Choosing<Value>) {
  return (
    <div class="segments" role="group" aria-label={label}>
      {options.map(([each, text]) => (
        <button
          type="button"
          aria-pressed={each === value}
          onMouseDown={toStage}
          onClick={() => onChange(each)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}

export function Slider({
  label,
  shown,
  onInput,
  ...range
}: {
  label: string;
  shown: string;
  min: number;
  max: number;
  value: number;
  onInput: (value: number) => void;
}) {
  return (
    <label class="slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={shown}
        {...range}
        onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      />
      <span class="value">{shown}</span>
    </label>
  );
}

export function Section({
  title,
  children,
  open = true,
}: {
  title: string;
  children: ComponentChildren;
  open?: boolean;
}) {
  return (
    <details open={open} aria-label={title}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** For a form's `onSubmit`: the page must not navigate. */
export const submitting = (job: () => void) => (event: Event) => {
  event.preventDefault();
  job();
};
