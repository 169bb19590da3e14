// The entry `game-of-life-n/element`. Loading it defines <life-view>.
import { LifeView } from './element/life-view';

export { LifeView };

declare global {
  interface HTMLElementTagNameMap {
    'life-view': LifeView;
  }
}

// A server that renders pages has no elements, and a page may have this script from two places.
if (globalThis.customElements && !customElements.get('life-view')) {
  customElements.define('life-view', LifeView);
}
