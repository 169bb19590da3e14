import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { Edge } from '../../lib';
import { engine } from '../controller/engine';
import { perform } from '../controller/session';
import { setting, status, worldsOpened } from '../controller/state';
import { FIRST_NOISE, type Form, formOf, MAX_DIMENSIONS, type Preset } from '../model/form';
import { presetsFor, roomFor, starter } from '../model/form';
import { AXIS_NAMES, range } from '../model/geometry';
import { Segments, Select, submitting, TextField } from './controls';

const WORDS: Record<Preset, string> = {
  wrap: 'Wrap',
  dead: 'Dead',
  mirror: 'Mirror',
  klein: 'Klein bottle',
  cross: 'Cross-surface',
  sphere: 'Sphere',
  unbounded: 'Unbounded',
};

const worded = <Name extends Preset>(names: Name[]) =>
  names.map((name) => [name, WORDS[name]] as const);

const NOISE_FIELDS = [
  ['update', 'Update'],
  ['flip', 'Flip'],
  ['seed', 'Noise seed'],
] as const;

export function SettingForm() {
  const inForce = useComputed(() => formOf(setting.value));
  const typed = useSignal(inForce.value);
  const reading = useSignal({ text: '', isError: false });
  const revert = () => void (typed.value = inForce.value);
  useSignalEffect(() => (void worldsOpened.value, revert()));
  useSignalEffect(() => {
    engine.call('describeForm', typed.value).then(
      (text) => (reading.value = { text, isError: false }),
      (error: Error) => (reading.value = { text: error.message, isError: true }),
    );
  });

  const form = typed.value;
  const { dimensions, shape, edges, rule, noise } = form;
  const change = (part: Partial<Form>) => (typed.value = { ...form, ...part });
  const apply = () => perform({ kind: 'configure', form }).then(revert);

  function chooseDimensions(chosen: number): void {
    const known = [setting.value, ...status.value.former].find(
      ({ shape }) => shape.length === chosen,
    );
    change(known ? formOf(known) : starter(chosen));
  }

  function chooseEdges(name: Preset | 'each'): void {
    const { bounds } = status.value;
    const gainsEdges = edges === 'unbounded' && bounds?.shape.length === dimensions;
    change({
      edges: name === 'each' ? range(dimensions).map(() => 'wrap') : name,
      shape: gainsEdges ? roomFor(bounds, dimensions) : shape,
    });
  }

  return (
    <form class="stack" onSubmit={submitting(apply)}>
      <Segments
        label="Dimensions"
        value={dimensions}
        options={range(MAX_DIMENSIONS).map((less) => [less + 1, `${less + 1}D`] as const)}
        onChange={chooseDimensions}
      />
      <div class="row even">
        {edges !== 'unbounded' && (
          <TextField label="Shape" value={shape} onInput={(shape) => change({ shape })} />
        )}
        <Select<Preset | 'each'>
          label="Edges"
          value={typeof edges === 'string' ? edges : 'each'}
          options={[...worded(presetsFor(dimensions)), ['each', 'By axis']]}
          onChange={chooseEdges}
        />
      </div>
      {typeof edges !== 'string' && (
        <div class="row even wraps">
          {edges.map((edge, axis) => (
            <Select<Edge>
              label={`Edge of ${AXIS_NAMES[axis]}`}
              value={edge}
              options={[
                ...worded(['wrap', 'dead', 'mirror']),
                ...(typeof edge === 'object' ? [[edge, 'Twisted'] as const] : []),
              ]}
              onChange={(chosen) => change({ edges: edges.with(axis, chosen) })}
            />
          ))}
        </div>
      )}
      <TextField label="Rule" value={rule} onInput={(rule) => change({ rule })} />
      <Select
        label="Noise"
        value={noise !== undefined}
        options={[
          [false, 'None'],
          [true, 'Seeded'],
        ]}
        onChange={(isOn) => change({ noise: isOn ? (noise ?? FIRST_NOISE) : undefined })}
      />
      {noise && (
        <div class="row even">
          {NOISE_FIELDS.map(([key, label]) => (
            <TextField
              label={label}
              value={noise[key]}
              onInput={(text) => change({ noise: { ...noise, [key]: text } })}
            />
          ))}
        </div>
      )}
      <p class={reading.value.isError ? 'fault' : 'hint'} aria-live="polite" aria-label="Reading">
        {reading.value.text}
      </p>
      {JSON.stringify(form) !== JSON.stringify(inForce.value) && (
        <div class="row even pinned">
          <button class="worded" type="button" onClick={revert}>
            Cancel
          </button>
          <button class="worded primary">Apply</button>
        </div>
      )}
    </form>
  );
}
