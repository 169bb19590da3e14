// What is inside the element. Nothing of a pattern goes into this markup: it is set as text.

const [PLAY, PAUSE] = ['M4 2l10 6-10 6z', 'M3 2h4v12H3zM9 2h4v12H9z'];

const button = (id: string, label: string, path: string) =>
  `<button id="${id}" aria-label="${label}" title="${label}"><svg viewBox="0 0 16 16"><path d="${path}"/></svg></button>`;

const MARKUP = `<div id="frame">
  <div id="stage"><canvas id="canvas" role="img"></canvas><p id="notes" tabindex="0" hidden></p><p id="error" role="alert" hidden></p></div>
  <div id="controls" part="controls">
    ${button('play', 'Play', PLAY)}
    ${button('step', 'Step', 'M2 2l9 6-9 6zM11 2h3v12h-3z')}
    ${button('reset', 'Reset', 'M14 2L5 8l9 6zM2 2h3v12H2z')}
    <span id="name"></span><span id="warning" role="status" hidden></span><span id="generation" title="Generation"></span>
    ${button('about', 'About', 'M7 2h2.5v2.5H7zM5.5 6h4v6.5H11V14H5.5v-1.5H7v-5H5.5z')}
  </div>
</div>`;

const STYLE = `
  :host { display: block; width: 480px; max-width: 100%; aspect-ratio: 3 / 2; border-radius: 6px; overflow: hidden }
  :host([hidden]), [hidden] { display: none !important }
  #frame { height: 100%; display: flex; flex-direction: column; background: #0f111a; color: #b4bbd8; font: 12px/1.5 system-ui, sans-serif; color-scheme: dark }
  :host([theme='light']) #frame { background: #fff; color: #474e68; color-scheme: light }
  #stage { flex: 1; position: relative; background: inherit }
  canvas, p { position: absolute; inset: 0; box-sizing: border-box; width: 100%; height: 100%; margin: 0 }
  canvas { object-fit: contain }
  p { padding: 12px; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere; background: inherit }
  #controls { display: flex; align-items: center; padding: 0 4px; background: #8891b01a }
  button { flex: none; width: 32px; height: 32px; padding: 9px; border: 0; background: none; color: inherit; cursor: pointer; outline-offset: -3px }
  button:hover { background: #8891b033 }
  svg { display: block; fill: currentColor }
  span { padding: 0 6px; white-space: nowrap; font-variant-numeric: tabular-nums }
  #name { flex: 1 }
  #name, #warning { overflow: hidden; text-overflow: ellipsis }`;

type Button = 'play' | 'step' | 'reset' | 'about';
type Id = Button | 'stage' | 'notes' | 'error' | 'name' | 'warning' | 'generation';

type Shadow = Record<Id, HTMLElement> & { readonly canvas: HTMLCanvasElement };

export function attachShadowTo(host: HTMLElement): Shadow {
  const root = host.attachShadow({ mode: 'open' });
  root.innerHTML = MARKUP;
  // A page's content security policy may forbid a <style>, but not this.
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(STYLE);
  const named = [...root.querySelectorAll('[id]')].map((element) => [element.id, element]);
  return Object.fromEntries(named);
}

/** One button plays and pauses, so that it keeps the keyboard's focus. */
export function showPlaying({ play }: Shadow, isPlaying: boolean): void {
  play.title = play.ariaLabel = isPlaying ? 'Pause' : 'Play';
  play.querySelector('path')?.setAttribute('d', isPlaying ? PAUSE : PLAY);
}

/** An element with nothing to say is hidden. */
export function say(element: HTMLElement, text: string): void {
  element.textContent = text;
  element.hidden = !text;
}
