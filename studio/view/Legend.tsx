import * as state from '../controller/state';
import { toStage } from './controls';
import { colours, palette } from './picture';

/** With more states than this, all but the chosen one go by number. */
const MAX_NAMED = 8;

/** The colours on the board. Each state's is also the brush that draws it. */
export function Legend() {
  const names = state.legend.value.stateNames;
  const chosen = state.tool.value === 'erase' ? 0 : state.brush.value;
  const choose = (each: number) => {
    if (each) state.chosenBrush.value = each;
    state.chooseTool(each ? 'draw' : 'erase');
  };
  return (
    <div class="legend" role="group" aria-label="States">
      {names.map((name, each) => (
        <button
          aria-label={`State ${each}: ${name}`}
          title={`State ${each}: ${name}`}
          aria-pressed={each === chosen}
          onMouseDown={toStage}
          onClick={() => choose(each)}
        >
          <i style={{ background: colours.value[each] }} />
          {names.length <= MAX_NAMED ? name : each}
        </button>
      ))}
      {state.view.value.history && state.dimensions.value > 1 && (
        <span>
          <i style={{ background: palette.value.history, opacity: 0.6 }} />
          Lately alive
        </span>
      )}
      {names.length > MAX_NAMED && (
        <p class="hint">
          Drawing state {chosen}: {names[chosen]}
        </p>
      )}
    </div>
  );
}
