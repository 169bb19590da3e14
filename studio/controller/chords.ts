/** A key as the actions name it: `N`, `Shift+N`, `Ctrl+Shift+Z`, `]`, `Escape`. */
export function chordOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const isSign = /^[^\p{L}\s]$/u.test(key);
  // Many layouts type a sign with AltGr, which Windows gives as Ctrl+Alt and macOS as Alt.
  if (isSign && !metaKey && (altKey || !ctrlKey)) return key;
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift'];
  return [...held.filter(Boolean), name].join('+');
}
