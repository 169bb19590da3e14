import { useComputed } from '@preact/signals';
import { ACTIONS } from '../controller/actions';
import { fill } from '../controller/session';
import * as state from '../controller/state';
import { Cell, Identity, isCompact } from './Answers';
import { Chart } from './Chart';
import { Button, Checkbox, count, Section, Slider, submitting, TextField } from './controls';
import { Legend } from './Legend';
import { SelectionForm } from './SelectionForm';
import { SettingForm } from './SettingForm';
import { VoxelControls } from './VoxelControls';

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
      {!isCompact.value && <Cell />}
      <Legend />
    </Section>
    <SelectionForm />
    <Section title="View">
      <div class="row wraps-freely">
        <Checkbox action={ACTIONS.history} />
        <Checkbox action={ACTIONS.follow} />
        <Button action={ACTIONS.previous} text />
      </div>
      {state.mode.value === 'voxels' && <VoxelControls />}
    </Section>
    <Section title="Pattern">
      <About />
      <div class="row even">
        <Button action={ACTIONS.identify} text />
      </div>
      {!isCompact.value && <Identity />}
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

function About() {
  const { name, author, comments, madeFor } = state.about.value;
  const notes = (
    <p class="comments" tabIndex={0}>
      {comments.join('\n')}
    </p>
  );
  return (
    <div class="about">
      <p>
        <strong>{name}</strong> {author && <span class="hint">· {author}</span>}
      </p>
      {comments.length > 0 &&
        (madeFor ? (
          <details>
            <summary>Its notes are about {madeFor}, not this rule</summary>
            {notes}
          </details>
        ) : (
          notes
        ))}
    </div>
  );
}

function Soup() {
  const [seed, percent] = [state.seed.value, Math.round(state.density.value * 100)];
  const recipe = useComputed(() => {
    const { recipe, density } = state.status.value.advice;
    return recipe && `The recipe for ${recipe} has ${Math.round(density * 100)}%.`;
  });
  return (
    <form class="stack" onSubmit={submitting(() => fill(seed).catch(state.complain))}>
      <Slider
        label="Density"
        min={1}
        max={100}
        value={percent}
        shown={`${percent}%`}
        onInput={(percent) => state.chooseDensity(percent / 100)}
      />
      {recipe.value && <p class="hint">{recipe}</p>}
      <div class="row">
        <TextField label="Seed" value={seed} onInput={(seed) => (state.seed.value = seed)} />
        <button class="worded">Fill</button>
      </div>
    </form>
  );
}
