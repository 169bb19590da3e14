import { FileClock, Pencil, Trash2 } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import { deleteScene, listScenes, otherScenes, reopen } from '../controller/scenes';
import { complain } from '../controller/state';
import { plural, withCommas } from '../model/wording';
import type { Entry } from '../worker/store';

const IN_MENU = 5;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function useScenes(): readonly Entry[] {
  useEffect(() => void listScenes(), []);
  return otherScenes.value;
}

/** The end of the File menu. `choose` closes it. */
export function LatestScenes(menu: { choose: (run: () => unknown, event: MouseEvent) => void }) {
  const scenes = useScenes().slice(0, IN_MENU);
  return (
    <div class="scene-list" role="group" aria-label="Recent scenes">
      {scenes.map((scene) => (
        <button
          key={scene.key}
          role="menuitem"
          onClick={(event) => menu.choose(() => reopen(scene), event)}
        >
          <Summary {...scene} />
        </button>
      ))}
    </div>
  );
}

export function AllScenes() {
  const scenes = useScenes();
  return (
    <>
      <p class="hint">
        This browser keeps the scene of each tab, and every drawing that you leave for another
        scene.{scenes.length === 0 && ' There is no other yet.'}
      </p>
      <div class="scene-list">
        {scenes.map((scene) => (
          <div class="row" key={scene.key}>
            <button onClick={() => reopen(scene).catch(complain)}>
              <Summary {...scene} />
            </button>
            <button
              class="icon"
              aria-label="Delete"
              title="Delete"
              onClick={() => deleteScene(scene).catch(complain)}
            >
              <Trash2 size={16} />
            </button>
          </div>
        ))}
      </div>
    </>
  );
}

const Summary = ({ name, drawn, latest: [generation, population], touched }: Entry) => (
  <>
    {drawn ? <Pencil size={16} aria-label="Drawn on" /> : <FileClock size={16} />}
    <span>
      {name}
      <small>
        {plural(population, 'cell')} · gen {withCommas(generation)}
        {touched > 0 && ` · ${DATE.format(touched)}`}
      </small>
    </span>
  </>
);
