import { useComputed } from '@preact/signals';
import { ACTIONS } from '../controller/actions';
import { describeSpeed, SPEEDS } from '../model/speed';
import { AnswersOverBoard } from './Answers';
import { Dialogs } from './Dialogs';
import { EditBar } from './EditBar';
import { Menus } from './Menus';
import { Notices } from './Notices';
import { Panel } from './Panel';
import { Stage } from './Stage';
import { Button, Segments, Slider } from './controls';
import * as state from '../controller/state';

export const App = () => (
  <div class="app">
    <header>
      <h1>
        Life<sup>n</sup>
      </h1>
      <Menus />
      <p class="name">{useComputed(() => state.about.value.name)}</p>
      <Button action={ACTIONS.parts} text class="shrinks spare" />
      <Button action={ACTIONS.catalogue} text class="shrinks" />
      <Button action={ACTIONS.link} class="spare" />
      <Button action={ACTIONS.theme} class="spare" />
    </header>
    <main>
      <div class="scene">
        <Stage />
        <AnswersOverBoard />
        <Notices />
      </div>
      <EditBar />
      <Tools />
      <Toolbar />
    </main>
    <Panel />
    <Dialogs />
  </div>
);

const Tools = () => (
  <div class="tools" role="toolbar" aria-label="Drawing and looking">
    <div class="group">
      <Button action={ACTIONS.draw} />
      <Button action={ACTIONS.erase} />
      <Button action={ACTIONS.select} />
      <Button action={ACTIONS.move} />
      <Button action={ACTIONS.ask} />
    </div>
    <div class="group">
      <Button action={ACTIONS.undo} />
      <Button action={ACTIONS.redo} />
    </div>
    <div class="group">
      <Button action={ACTIONS.zoomIn} />
      <Button action={ACTIONS.zoomOut} />
      <Button action={ACTIONS.fit} />
    </div>
  </div>
);

function Toolbar() {
  const { pace, voxels } = state.view.value;
  return (
    <div class="toolbar" role="toolbar" aria-label="Running">
      <div class="group">
        <Button action={ACTIONS.reset} />
        <Button action={ACTIONS.back} />
        <Button action={ACTIONS.play} class="primary play" />
        <Button action={ACTIONS.step} />
      </div>
      <div class="group">
        <Button action={ACTIONS.goTo} class="spare" />
        <Button action={ACTIONS.random} />
        <Button action={ACTIONS.clear} />
      </div>
      <Slider
        label="Speed"
        min={0}
        max={SPEEDS.length - 1}
        value={pace}
        shown={describeSpeed(SPEEDS[pace])}
        onInput={(pace) => state.changeView({ pace })}
      />
      {state.dimensions.value >= 3 && (
        <Segments
          label="View"
          value={voxels}
          options={[
            [false, 'Slices'],
            [true, 'Voxels'],
          ]}
          onChange={(voxels) => state.changeView({ voxels })}
        />
      )}
    </div>
  );
}
