import { useComputed } from '@preact/signals';
import { ACTIONS } from '../controller/actions';
import { adoptRule, turnPlanes } from '../controller/editing';
import { load } from '../controller/session';
import { namesOf } from '../model/geometry';
import { MODES } from '../model/scene';
import { Button, Segments, TextButton } from './controls';
import * as state from '../controller/state';

/** What can be done to the part that is held, or else to the selection. */
export function EditBar() {
  const subject = useComputed(() =>
    state.ghost.value ? 'part' : state.status.value.selection && 'box',
  );
  if (!subject.value) return null;
  const isPart = subject.value === 'part';
  return (
    <div class="edit-bar" role="toolbar" aria-label={isPart ? 'Part' : 'Selection'}>
      {!isPart && (
        <div class="group">
          <Button action={ACTIONS.cut} />
          <Button action={ACTIONS.copy} />
          <Button action={ACTIONS.lift} />
        </div>
      )}
      <Turns />
      {isPart ? (
        <>
          <Button action={ACTIONS.advance} />
          <Segments
            label="Combine by"
            value={state.landingMode.value}
            options={MODES.map((mode) => [mode, mode] as const)}
            onChange={(mode) => (state.landingMode.value = mode)}
          />
          <Button action={ACTIONS.land} text class="primary" />
        </>
      ) : (
        <div class="group">
          <Button action={ACTIONS.clearInside} />
          <Button action={ACTIONS.clearOutside} />
          <Button action={ACTIONS.fillInside} />
          <Button action={ACTIONS.shrink} />
          <Button action={ACTIONS.identify} />
        </div>
      )}
      <Button action={ACTIONS.cancel} />
    </div>
  );
}

/** Where the held part comes from, and what else could be done with it. */
export function PartNotice() {
  const [ghost, source] = [state.ghost.value, state.heldSource.value];
  if (!ghost || !(source || ghost.rule)) return null;
  return (
    <p class="notice origin">
      <span>
        {ghost.name}
        {ghost.rule && `, made for ${ghost.rule}`}
      </span>
      {ghost.rule && <TextButton onClick={adoptRule}>Use its rule</TextButton>}
      {source && (
        <TextButton onClick={() => load({ kind: 'open', ...source })}>Open instead</TextButton>
      )}
    </p>
  );
}

function Turns() {
  const [dimensions, planes] = [state.dimensions.value, turnPlanes()];
  return (
    <div class="group">
      {dimensions > 2 && (
        <select
          aria-label="Axes to turn and flip"
          title={`Axes to turn and flip (${ACTIONS.nextPlane.keys[0]})`}
          value={namesOf(state.turnPlane.value)}
          onChange={(event) =>
            (state.chosenTurnPlane.value = planes[event.currentTarget.selectedIndex])
          }
        >
          {planes.map((plane) => (
            <option>{namesOf(plane)}</option>
          ))}
        </select>
      )}
      {dimensions > 1 && <Button action={ACTIONS.turnBack} />}
      {dimensions > 1 && <Button action={ACTIONS.turn} />}
      <Button action={ACTIONS.flipAcross} />
      {dimensions > 1 && <Button action={ACTIONS.flipDown} />}
    </div>
  );
}
