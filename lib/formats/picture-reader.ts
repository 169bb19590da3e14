// Rows with a sign for each cell, as in plaintext and Life 1.05.
import type { RunCanvas } from './run-canvas';
import type { Source } from './source';

/** A picture keeps to one of these, as a sign may be alive in one and dead or a slip in another. */
const ALPHABETS = [
  { dead: '.', alive: 'O*o' },
  { dead: '.', alive: 'Xx' },
  { dead: '.', alive: '#' },
  { dead: '0', alive: '1' },
];

/** For each byte, a bit for every alphabet that has it, above a bit for being alive. */
const SIGNS = new Uint8Array(256);
ALPHABETS.forEach(({ dead, alive }, i) => {
  for (const sign of dead + alive) SIGNS[sign.charCodeAt(0)] |= (2 << i) | Number(sign !== dead);
});
const HASHES = SIGNS['#'.charCodeAt(0)] & ~1;

export class PictureReader {
  /** The alphabets that fit every sign so far. */
  private alphabets: number;
  /** The bytes of space between cells, which are the same throughout. */
  private gap: number | undefined;
  private hasDead = false;
  private firstSpaces: number | undefined;

  /** Unless it is known to be a cell, `#` is the mark of a comment. */
  constructor(
    private readonly source: Source,
    private readonly canvas: RunCanvas,
    { hash = false } = {},
  ) {
    this.alphabets = hash ? HASHES : ~HASHES & ~1;
  }

  /** Draws the rest of the line from (x, y) on. */
  row([x, y]: readonly number[]): void {
    const { source, canvas } = this;
    const { bytes } = source;
    canvas.moveTo([x, y]);
    for (;;) {
      // Cells with nothing between them are most of any picture.
      let { alphabets } = this;
      let { at } = source;
      const first = at;
      const last = this.gap === 0 ? bytes.length : at + 1;
      for (; at < last && SIGNS[bytes[at]] & alphabets; at++, x++) {
        const sign = SIGNS[bytes[at]];
        alphabets &= sign;
        if (sign & 1) canvas.run(x, 1);
        else this.hasDead = true;
      }
      this.alphabets = alphabets;
      source.at = at;
      if (at === first) throw this.unexpected();
      if (source.skipBlanks().atLineEnd) return;
      if (source.at - at !== (this.gap ??= source.at - at)) {
        source.at = at;
        throw this.gap ? source.unexpected('the same space between all cells') : this.unexpected();
      }
      if (this.gap) this.noteSpaces(at);
    }
  }

  /** Marks a place at which spaces may stand for dead cells. */
  noteSpaces(at: number): void {
    this.firstSpaces ??= at;
  }

  /** Spaces are only padding in a picture that has another sign for a dead cell. */
  checkSpaces(): void {
    if (this.firstSpaces === undefined || this.hasDead) return;
    throw this.source.error(
      "These spaces may be dead cells or an indent; write dead cells as '.'",
      this.firstSpaces,
    );
  }

  private unexpected() {
    const { dead, alive } = ALPHABETS.find((_, i) => this.alphabets & (2 << i))!;
    return this.source.unexpected(`'${dead}' for a dead cell, or '${alive[0]}' for a live one`);
  }
}
