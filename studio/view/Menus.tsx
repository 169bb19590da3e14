import { useSignal } from '@preact/signals';
import { Check } from 'lucide-preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Action } from '../controller/action';
import { MENUS } from '../controller/actions';
import { attempt } from '../controller/state';
import { LatestScenes } from './Scenes';
import { focusStage } from './controls';

const TITLES = Object.keys(MENUS);

export function Menus() {
  const open = useSignal<string>();
  const bar = useRef<HTMLElement>(null);
  const items = () => [...bar.current!.querySelectorAll<HTMLElement>('[role=menu] button:enabled')];
  useLayoutEffect(() => items()[0]?.focus(), [open.value]);

  const close = () => {
    bar.current!.querySelector<HTMLElement>('[aria-expanded=true]')?.focus();
    open.value = undefined;
  };

  function onKeyDown(event: KeyboardEvent): void {
    if (!open.value) return;
    const by = /Down|Right/.test(event.key) ? 1 : -1;
    if (event.key === 'Escape') close();
    else if (/Arrow(Left|Right)/.test(event.key))
      open.value = TITLES.at((TITLES.indexOf(open.value) + by) % TITLES.length)!;
    else if (/Arrow/.test(event.key))
      items()
        .at((items().indexOf(event.target as HTMLElement) + by) % items().length)!
        .focus();
    else if (event.key === 'Tab') return close();
    else return;
    event.preventDefault();
  }

  /** After a click the board takes the focus, so that Space plays. */
  function choose(run: Action['run'], { detail: clicks }: MouseEvent): void {
    close();
    if (clicks > 0) focusStage();
    void attempt(run);
  }

  return (
    <nav ref={bar} aria-label="Menus" onKeyDown={onKeyDown}>
      {open.value && <div class="shield" onClick={close} />}
      {TITLES.map((title) => (
        <div class="menu" key={title}>
          <button
            aria-haspopup="menu"
            aria-expanded={open.value === title}
            onClick={() => (open.value = open.value === title ? undefined : title)}
          >
            {title}
          </button>
          {open.value === title && (
            <div role="menu" aria-label={title}>
              {MENUS[title].map((action) => (
                <button
                  role={action.checked ? 'menuitemcheckbox' : 'menuitem'}
                  aria-checked={action.checked?.()}
                  disabled={action.enabled?.() === false}
                  onClick={(event) => choose(action.run, event)}
                >
                  <action.icon size={16} />
                  <span>{action.label}</span>
                  {action.checked?.() && <Check size={14} />}
                  <kbd aria-hidden>{action.keys[0]}</kbd>
                </button>
              ))}
              {title === 'File' && <LatestScenes choose={choose} />}
            </div>
          )}
        </div>
      ))}
    </nav>
  );
}
