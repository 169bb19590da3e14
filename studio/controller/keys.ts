import { trigger } from './action';
import { ACTIONS } from './actions';
import { chordOf } from './chords';
import { dialog } from './state';

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  target.matches('textarea, select, input:not([type=range], [type=checkbox])');

const actionFor = (chord: string) =>
  Object.values(ACTIONS).find(({ keys }) => keys.includes(chord));

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    // A field that the browser fills in sends an event with no key.
    if (event.defaultPrevented || dialog.value || !event.key) return;
    const chord = chordOf(event);
    const action = actionFor(chord) ?? actionFor(chord.replace(/^Shift\+/, ''));
    if (!action || belongsToBrowser(event, chord)) return;
    event.preventDefault();
    trigger(action);
  });
}

function belongsToBrowser(event: KeyboardEvent, chord: string): boolean {
  if (isTyping(event)) return !/^Ctrl.*[OS]$/.test(chord);
  if (chord === 'Ctrl+C') return getSelection()?.isCollapsed === false;
  const presses = (event.target as Element).matches('button, summary, [type=checkbox]');
  // Only the paste event reads the clipboard without asking.
  return chord === 'Ctrl+V' || (presses && /^(Space|Enter)$/.test(chord));
}
