import { useComputed } from '@preact/signals';
import { ACTIONS } from '../controller/actions';
import { fill } from '../controller/session';
import { withCommas } from '../model/wording';
import { Cell, Identity, isCompact } from './Answers';
import { Chart } from './Chart';
import { Legend } from './Legend';
import { SelectionForm } from './SelectionForm';
import { SettingForm } from './SettingForm';
import { VoxelControls } from './VoxelControls';
import { Button, Checkbox, Section, Slider, submitting, TextField } from './controls';
import * as state from '../controller/state';

export const Panel = () => (
  <aside>
    <div class="figures">
      <dl>
        <Figure label="Generation" of="generation" />
        <Figure label="Population" of="population" />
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
      {state.viewKind.value === 'voxels' && <VoxelControls />}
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

const Figure = ({ label, of }: { label: string; of: 'generation' | 'population' }) => (
  <>
    <dt>{label}</dt>
    <dd aria-label={label}>{useComputed(() => withCommas(state.status.value[of]))}</dd>
  </>
);

function About() {
  const { name, author, comments, madeFor } = state.about.value;
  const notes = (
    <p class="comments" tabIndex={0}>
      {comments.join('\n')}
    </p>
  );
  return (
    <div>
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
    <form class="stack" onSubmit={submitting(() => fill(seed))}>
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
