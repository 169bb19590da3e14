// What the studio says of a cell and of a pattern, in the panel or, on a phone, over the board.
import { signal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import { forgetIdentity } from '../controller/identify';
import { withCommas } from '../model/wording';
import { Dismiss, TextButton } from './controls';
import { colours } from './picture';
import * as state from '../controller/state';

/** Whether the panel is out of sight, or nearly. phone.css has the same sizes. */
export const isCompact = signal(false);
const compact = matchMedia('(width < 760px) or (height < 500px)');
(compact.onchange = () => (isCompact.value = compact.matches))();

export function AnswersOverBoard() {
  if (!isCompact.value || state.ghost.value) return null;
  const asks = state.looksOnly.value && state.explanation.value;
  return <div class="answers">{state.identity.value ? <Identity /> : asks && <Cell />}</div>;
}

export function Cell() {
  const explanation = state.explanation.value;
  if (!explanation)
    return (
      <p class="cell hint">Point at a cell to see its neighbours, and why it will live or die.</p>
    );
  const states = [...explanation.before, explanation.state, explanation.next];
  return (
    <div class="cell" aria-live={state.playing.value ? 'off' : 'polite'}>
      <div class="row">
        <span>
          <code>({explanation.cell.join(', ')})</code>
          {explanation.age > 0 && ` at generation ${withCommas(explanation.generation)}`}
        </span>
        <span
          class="states"
          role="img"
          aria-label={`Latest states, then the next: ${states.join(' ')}`}
        >
          {states.map((each) => (
            <i
              style={each ? { background: colours.value[each], borderColor: 'transparent' } : {}}
            />
          ))}
        </span>
      </div>
      <p>
        <strong>{explanation.verdict}</strong> {explanation.reason}
      </p>
    </div>
  );
}

export function Identity() {
  const identity = state.identity.value;
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => void ref.current?.scrollIntoView({ block: 'nearest' }), [identity]);
  if (!identity) return null;
  if (identity === 'working') {
    return (
      <div class="row">
        <span class="hint">Looking for a cycle…</span>
        <TextButton onClick={forgetIdentity}>Stop</TextButton>
      </div>
    );
  }
  return (
    <div class="identity row" ref={ref}>
      <div role="status" aria-label="Identity">
        <p>{identity.ofSelection ? `The selection alone: ${identity.text}` : identity.text}</p>
        {identity.id && <code>{identity.id}</code>}
      </div>
      <Dismiss label="Dismiss the answer" onClick={forgetIdentity} />
    </div>
  );
}
