import { useComputed } from '@preact/signals';
import { ACTIONS } from '../controller/actions';
import { forgetIdentity } from '../controller/identify';
import { fill } from '../controller/session';
import * as state from '../controller/state';
import { AXIS_NAMES, range } from '../model/geometry';
import { withAxis } from '../model/view';
import { Chart } from './Chart';
import {
  Button,
  Checkbox,
  count,
  Section,
  Segments,
  Select,
  Slider,
  submitting,
  TextField,
} from './controls';
import { SettingForm } from './SettingForm';

export const Panel = () => (
  <aside>
    <div class="figures">
      <dl>
        <dt>Generation</dt>
        <dd aria-label="Generation">{useComputed(() => count(state.status.value.generation))}</dd>
        <dt>Population</dt>
        <dd aria-label="Population">{useComputed(() => count(state.status.value.population))}</dd>
      </dl>
      <Chart />
    </div>
    <Section title="Cell">
      <Cell />
    </Section>
    <Section title="View">
      <div class="row">
        <Checkbox action={ACTIONS.history} />
        <Button action={ACTIONS.previous} text />
      </div>
      {state.mode.value === 'voxels' && <Axes />}
    </Section>
    <Section title="Pattern">
      <About />
      <Identity />
    </Section>
    <Section title="World">
      <SettingForm />
      <Checkbox action={ACTIONS.gpu} />
    </Section>
    <Section title="Random fill">
      <Soup />
    </Section>
  </aside>
);

function Cell() {
  const told = state.explanation.value;
  if (!told)
    return (
      <p class="cell hint">Point at a cell to see its neighbours, and why it will live or die.</p>
    );
  const states = [...told.before, told.state, told.next];
  return (
    <div class="cell" aria-live={state.playing.value ? 'off' : 'polite'}>
      <div class="row">
        <code>({told.cell.join(', ')})</code>
        <span
          class="states"
          role="img"
          aria-label={`Latest states, then the next: ${states.join(' ')}`}
        >
          {states.map((each) => (
            <i data-state={Math.min(each, 2)} />
          ))}
        </span>
      </div>
      <p>
        <strong>{told.verdict}</strong> {told.reason}
      </p>
    </div>
  );
}

function Axes() {
  const view = state.view.value;
  const { origin, shape } = state.status.value.extent;
  const all = range(shape.length);
  const slider = (axis: number, label: string, then?: () => void) => (
    <Slider
      label={label}
      min={origin[axis]}
      max={origin[axis] + shape[axis] - 1}
      value={view.focus[axis]}
      shown={`${AXIS_NAMES[axis]} = ${view.focus[axis]}`}
      onInput={(at) => {
        state.changeView({ focus: view.focus.with(axis, at) });
        then?.();
      }}
    />
  );
  return (
    <>
      {shape.length > 3 && (
        <div class="row even">
          {['Across', 'Up', 'Depth'].map((label, place) => (
            <Select
              label={label}
              value={view.axes[place]}
              options={all.map((axis) => [axis, AXIS_NAMES[axis]] as const)}
              onChange={(axis) => state.changeView(withAxis(view, place, axis))}
            />
          ))}
        </div>
      )}
      {all
        .filter((axis) => !view.axes.includes(axis))
        .map((axis) => slider(axis, `Axis ${AXIS_NAMES[axis]}`))}
      <div class="row">
        <span class="hint">Draw on</span>
        <Segments
          label="Drawing plane"
          value={state.tool.value === 'move' ? -1 : view.plane}
          options={[1, 2, 0].map(
            (plane) =>
              [
                plane,
                view.axes
                  .toSpliced(plane, 1)
                  .sort()
                  .map((axis) => AXIS_NAMES[axis])
                  .join(''),
              ] as const,
          )}
          onChange={(plane) => {
            state.changeView({ plane });
            if (state.tool.value === 'move') state.chooseTool('draw');
          }}
        />
      </div>
      {slider(view.axes[view.plane], 'Plane', () => (state.planeShown.value = true))}
    </>
  );
}

function About() {
  const { name, author, comments } = state.status.value.about;
  return (
    <div class="about">
      <p>
        <strong>{name}</strong> {author && <span class="hint">· {author}</span>}
      </p>
      {comments.length > 0 && (
        <p class="comments" tabIndex={0}>
          {comments.join('\n')}
        </p>
      )}
    </div>
  );
}

function Identity() {
  const identity = state.identity.value;
  if (identity === 'working') {
    return (
      <div class="row">
        <span class="hint">Looking for a cycle…</span>
        <button class="worded" onClick={forgetIdentity}>
          Stop
        </button>
      </div>
    );
  }
  return (
    <>
      <Button action={ACTIONS.identify} text />
      {identity && (
        <div class="identity" role="status" aria-label="Identity">
          <p>{identity.text}</p>
          {identity.id && <code>{identity.id}</code>}
        </div>
      )}
    </>
  );
}

function Soup() {
  const { seed, density } = state.soup.value;
  const percent = Math.round(density * 100);
  return (
    <form class="stack" onSubmit={submitting(() => fill(seed).catch(state.complain))}>
      <Slider
        label="Density"
        min={1}
        max={100}
        value={percent}
        shown={`${percent}%`}
        onInput={(percent) => (state.soup.value = { seed, density: percent / 100 })}
      />
      <div class="row">
        <TextField
          label="Seed"
          value={seed}
          onInput={(seed) => (state.soup.value = { seed, density })}
        />
        <button class="worded">Fill</button>
      </div>
    </form>
  );
}
