import { batch } from '@preact/signals';
import * as state from '../controller/state';
import { AXIS_NAMES, lastOf, namesOf, range } from '../model/geometry';
import { uncut, withAxis } from '../model/view';
import { Segments, Select, Slider } from './controls';

export function VoxelControls() {
  const view = state.view.value;
  const all = range(state.dimensions.value);
  const nameOf = (plane: number) => namesOf(view.axes.toSpliced(plane, 1).sort());
  return (
    <>
      {all.length > 3 && (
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
        .map((axis) => (
          <Focus axis={axis} label={`Axis ${AXIS_NAMES[axis]}`} />
        ))}
      <Cut />
      <div class="row">
        <span class="hint">Draw on</span>
        <Segments
          label="Drawing plane"
          value={state.showsPlane.value ? view.plane : -1}
          options={[1, 2, 0].map((plane) => [plane, nameOf(plane)] as const)}
          onChange={(plane) => {
            state.changeView({ plane });
            if (state.looksOnly.value) state.chooseTool('draw');
          }}
        />
      </div>
      <Focus
        axis={view.axes[view.plane]}
        label="Plane"
        onMove={() => (state.planeShown.value = true)}
      />
    </>
  );
}

function Focus({ axis, label, onMove }: { axis: number; label: string; onMove?: () => void }) {
  const [{ focus }, extent] = [state.view.value, state.extent.value];
  return (
    <Slider
      label={label}
      min={extent.origin[axis]}
      max={lastOf(extent)[axis]}
      value={focus[axis]}
      shown={`${AXIS_NAMES[axis]} = ${focus[axis]}`}
      onInput={(at) => {
        state.changeView({ focus: focus.with(axis, at) });
        onMove?.();
      }}
    />
  );
}

/** Cutting is for looking, so it puts the drawing plane away and leaves drags to orbit. */
function Cut() {
  const [view, extent] = [state.view.value, state.extent.value];
  const { place, layers } = view.cut;
  const [axis, kept] = [view.axes[place], uncut(view, extent)];
  const edge =
    kept.origin[axis] > extent.origin[axis] ? `≥ ${kept.origin[axis]}` : `≤ ${lastOf(kept)[axis]}`;
  const shown = layers && !state.showsPlane.value ? place : -1;
  const cut = (place: number, layers: number) =>
    batch(() => {
      state.changeView({ cut: { place, layers } });
      state.chooseTool(state.looksOnly.value ? state.tool.value : 'move');
    });
  return (
    <>
      <div class="row">
        <span class="hint">Cut across</span>
        <Segments
          label="Axis of the cut"
          value={shown}
          options={[0, 2, 1].map((place) => [place, AXIS_NAMES[view.axes[place]]] as const)}
          onChange={(chosen) =>
            cut(chosen, chosen === shown ? 0 : Math.floor(extent.shape[view.axes[chosen]] / 2))
          }
        />
      </div>
      <Slider
        label="Cut"
        min={0}
        max={extent.shape[axis] - 1}
        value={layers}
        shown={layers ? `${AXIS_NAMES[axis]} ${edge}` : 'none'}
        onInput={(layers) => cut(place, layers)}
      />
    </>
  );
}
