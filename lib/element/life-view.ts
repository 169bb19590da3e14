import { LifeError, show } from '../errors';
import { checkColours, type Theme } from '../palette';
import { toRgba } from '../render/picture';
import { checkSpace, type Space } from '../space';
import { partsOf } from '../space/parts';
import { Clock } from './clock';
import { type Screen, screenFor } from './screen';
import { attachShadowTo, say, showPlaying } from './shadow';
import { spaceFrom } from './source';

const SOURCES = ['pattern', 'src', 'rule'];
const [USUAL_SPEED, MAX_SPEED] = [10, 1e9];
/** Milliseconds of stepping in one frame, past its first generation. */
const BUDGET = 6;
/** A pattern that outgrows so many bytes is paused, before it can stall the page. */
const LARGE = 2 ** 22;

const Base = globalThis.HTMLElement ?? Object;

/** A live pattern in a page. It fires `load` when it has its cells, and `error` when it shows one. */
export class LifeView extends Base {
  static readonly observedAttributes = [...SOURCES, 'speed', 'theme', 'autoplay'];

  readonly #shadow = attachShadowTo(this);
  readonly #clock = new Clock((due) => this.#advance(due));
  readonly #lessMotion = matchMedia('(prefers-reduced-motion: reduce)');
  #start: Space | undefined;
  #now: Space | undefined;
  #screen: Screen | undefined;
  #playing = false;
  #isInSight = false;
  /** Counts the loads begun, so that a slow one does not replace a later one. */
  #loads = 0;

  constructor() {
    super();
    const { stage, play, step, reset, about, notes } = this.#shadow;
    play.onclick = () => (this.#playing ? this.pause() : this.play());
    step.onclick = () => this.step();
    reset.onclick = () => this.reset();
    about.onclick = () => (about.ariaExpanded = String(!notes.toggleAttribute('hidden')));
    new ResizeObserver(() => this.#refit()).observe(stage);
    new IntersectionObserver((changes) => {
      this.#isInSight = changes.at(-1)!.isIntersecting;
      this.#setPlaying(this.#playing);
    }).observe(this);
    // A script that runs while the page is still arriving meets the element before its text.
    new MutationObserver(() => {
      if (!this.hasAttribute('pattern') && !this.hasAttribute('src')) void this.#load();
    }).observe(this, { childList: true, characterData: true, subtree: true });
  }

  /** The generation on show. Setting it starts afresh from that board or pattern. */
  get space(): Space | undefined {
    return this.#now;
  }

  set space(space: Space) {
    checkSpace(space);
    this.#loads++;
    this.#open(space);
  }

  /** Whether it runs when it is on screen. */
  get playing(): boolean {
    return this.#playing;
  }

  play(): void {
    this.#setPlaying(true);
  }

  pause(): void {
    this.#setPlaying(false);
  }

  /** Pauses, and goes on by one generation. */
  step(): void {
    this.pause();
    this.#advance(1);
  }

  /** Goes back to the start. */
  reset(): void {
    this.#now = this.#start;
    this.#refit();
  }

  connectedCallback(): void {
    this.#lessMotion.onchange = ({ matches }) => matches && this.pause();
    if (this.#loads === 0) void this.#load();
  }

  disconnectedCallback(): void {
    this.#lessMotion.onchange = null;
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    if (value === before) return;
    if (SOURCES.includes(name)) void this.#load();
    else if (name === 'autoplay') this.#setPlaying(value !== null && !this.#lessMotion.matches);
    else this.#refit();
  }

  async #load(): Promise<void> {
    const load = ++this.#loads;
    // Attributes that are set together are read together.
    await Promise.resolve();
    if (load !== this.#loads) return;
    const [pattern, src, rule] = SOURCES.map((name) => this.#attribute(name));
    const text = this.textContent ?? '';
    let warning = '';
    const onDropped = (count: number) => (warning = `Cells off the grid, left out: ${count}`);
    try {
      const space = await spaceFrom({ pattern, src, rule, text, onDropped });
      if (load === this.#loads) this.#open(space, warning);
    } catch (error) {
      if (load !== this.#loads) return;
      this.#open(undefined);
      this.#fail(error);
    }
  }

  #open(space: Space | undefined, warning = ''): void {
    const { name, author, comments = [] } = (space && partsOf(space).notes) ?? {};
    const title = name ?? space?.rule.toString(space.dimensions) ?? '';
    const notes = [warning, author, ...comments].filter(Boolean);
    this.#shadow.name.textContent = this.#shadow.canvas.ariaLabel = title;
    this.#shadow.notes.textContent = [title, ...notes].join('\n');
    this.#shadow.notes.hidden = true;
    this.#shadow.about.ariaExpanded = 'false';
    this.#shadow.about.hidden = notes.length === 0;
    this.#shadow.generation.textContent = '';
    say(this.#shadow.warning, warning);
    this.#start = space;
    this.reset();
    if (space) this.dispatchEvent(new Event('load'));
  }

  /** Takes in the size, the theme and the speed. */
  #refit(): void {
    this.#screen = undefined;
    this.#attempt((now) => {
      say(this.#shadow.error, '');
      const theme = this.#attribute('theme') as Theme | undefined;
      checkColours({ theme });
      this.#clock.speed = speedOf(this.#attribute('speed'));
      const { clientWidth, clientHeight } = this.#shadow.stage;
      if (Math.min(clientWidth, clientHeight) < 16) return;
      this.#screen = screenFor(this.#start!, [clientWidth, clientHeight], theme);
      this.#show(now);
    });
    this.#setPlaying(this.#playing);
  }

  #advance(generations: number): void {
    this.#attempt((now) => {
      const next = generations > 1 ? now.step().stepFor(BUDGET, generations - 1) : now.step();
      this.#show(next);
      if (now.byteLength <= LARGE && next.byteLength > LARGE) this.pause();
    });
  }

  #show(now: Space): void {
    const { canvas, generation } = this.#shadow;
    this.#now = now;
    if (!this.#screen) return;
    const picture = this.#screen(now);
    const { width, height } = picture;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.getContext('2d')?.putImageData(new ImageData(toRgba(picture), width, height), 0, 0);
    generation.textContent = now.exact.generation.toLocaleString();
  }

  #setPlaying(playing: boolean): void {
    showPlaying(this.#shadow, (this.#playing = playing));
    if (playing && this.#isInSight && this.#screen) this.#clock.start();
    else this.#clock.stop();
  }

  /** Does something with the cells, if there are any, and shows what goes wrong in their place. */
  #attempt(action: (now: Space) => void): void {
    if (!this.#now) return;
    try {
      action(this.#now);
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    const { message } = error as Error;
    this.#screen = undefined;
    this.#clock.stop();
    say(this.#shadow.error, message);
    this.dispatchEvent(new ErrorEvent('error', { error, message }));
  }

  #attribute(name: string): string | undefined {
    return this.getAttribute(name)?.trim() || undefined;
  }
}

function speedOf(text: string | undefined): number {
  const speed = Number(text ?? USUAL_SPEED);
  if (speed > 0 && speed <= MAX_SPEED) return speed;
  throw new LifeError(`speed must be generations a second, up to 1e9, but got ${show(text)}`);
}
