import { ACTIONS, trigger } from './actions';
import { isTyping } from './files';
import { dialog } from './state';

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || dialog.value) return;
    const held = event.ctrlKey || event.metaKey;
    const key = event.key === ' ' ? 'Space' : event.key.toUpperCase();
    const chord = held ? `Ctrl+${event.shiftKey ? 'Shift+' : ''}${key}` : key;
    const action = Object.values(ACTIONS).find(({ keys }) => keys.includes(chord));
    if (!action || belongsToFocus(event, chord)) return;
    event.preventDefault();
    trigger(action);
  });
}

function belongsToFocus(event: KeyboardEvent, chord: string): boolean {
  if (isTyping(event)) return !/^Ctrl.*[OS]$/.test(chord);
  if (chord === 'Ctrl+C') return getSelection()?.isCollapsed === false;
  return chord === 'Space' && (event.target as Element).matches('button, summary, [type=checkbox]');
}
