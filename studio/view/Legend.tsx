import { useComputed } from '@preact/signals';
import * as state from '../controller/state';
import { toStage } from './controls';
import { coloursOf } from './palette';
import { picture } from './picture';

/** With more states than this, all but the chosen one go by number. */
const MAX_NAMED = 8;

/** The colours on the board. Each state's is also the brush that draws it. */
export function Legend() {
  // As text, they change only when they really do, and not with every frame.
  const entries = useComputed(() => {
    const { status, palette } = picture.value;
    const named = coloursOf(status, palette).map((colour, state) => [
      colour,
      status.stateNames[state],
    ]);
    return JSON.stringify([palette.ghost, named]);
  });
  const [history, states] = JSON.parse(entries.value) as [string, string[][]];
  const chosen = state.tool.value === 'erase' ? 0 : state.brush.value;
  const choose = (each: number) => {
    if (each) state.chosenBrush.value = each;
    state.chooseTool(each ? 'draw' : 'erase');
  };
  return (
    <div class="legend" role="group" aria-label="States">
      {states.map(([colour, name], each) => (
        <button
          aria-label={`State ${each}: ${name}`}
          title={`State ${each}: ${name}`}
          aria-pressed={each === chosen}
          onMouseDown={toStage}
          onClick={() => choose(each)}
        >
          <i style={{ background: colour }} />
          {states.length <= MAX_NAMED ? name : each}
        </button>
      ))}
      {state.view.value.history && (
        <span>
          <i style={{ background: history, opacity: 0.6 }} />
          Lately alive
        </span>
      )}
      {states.length > MAX_NAMED && (
        <p class="hint">
          Drawing state {chosen}: {states[chosen][1]}
        </p>
      )}
    </div>
  );
}
