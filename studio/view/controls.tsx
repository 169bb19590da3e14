import { X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { type Action, trigger } from '../controller/action';
import { attempt } from '../controller/state';

export type Parent = { children: ComponentChildren };

export const focusStage = (): void =>
  document
    .querySelector<HTMLElement>('.stage')
    ?.focus({ focusVisible: false, preventScroll: true } as FocusOptions);

/** A click gives the board the focus, so that Space plays, whichever control had it. */
export function toStage(event: Event): void {
  event.preventDefault();
  focusStage();
}

export const TextButton = ({ onClick, ...props }: Parent & { onClick: () => unknown }) => (
  <button
    type="button"
    class="worded"
    onMouseDown={toStage}
    onClick={() => attempt(onClick)}
    {...props}
  />
);

export const Dismiss = ({ label, onClick }: { label: string; onClick: () => void }) => (
  <button class="icon dismiss" aria-label={label} onClick={onClick}>
    <X size={16} />
  </button>
);

type ButtonProps = { action: Action; text?: boolean; class?: string };

export function Button({ action, text = false, class: kind = '' }: ButtonProps) {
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

export function Field({ label, children }: Parent & { label: string }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  autofocus?: boolean;
  onInput: (value: string) => void;
}

export function TextField({ label, onInput, ...input }: TextFieldProps) {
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

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, text: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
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

export function Segments<Value>({ label, value, options, onChange }: ChoiceProps<Value>) {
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

interface SliderProps {
  label: string;
  shown: string;
  min: number;
  max: number;
  value: number;
  onInput: (value: number) => void;
}

export function Slider({ label, shown, onInput, ...range }: SliderProps) {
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

export function Section({ title, children }: Parent & { title: string }) {
  return (
    <details open aria-label={title}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** For a form's `onSubmit`: the page must not navigate. */
export const submitting = (job: () => unknown) => (event: Event) => {
  event.preventDefault();
  void attempt(job);
};
