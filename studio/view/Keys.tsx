import { MENUS } from '../controller/actions';

const ON_THE_BOARD = [
  ['Draw, erase', 'Left drag', 'Right drag'],
  ['Pan or orbit', 'Shift+drag', 'Shift+arrows'],
  ['Zoom', 'Wheel', 'Pinch'],
  ['Move the cursor', 'Arrows'],
  ['…along further axes', 'PgUp PgDn', 'Home End', '{ }', '( )'],
  ['Draw, erase at the cursor', 'Enter', 'Delete'],
  ['With Select: each corner of a box', 'Enter'],
  ['Move a selection', 'Drag it'],
  ['Open a file', 'Drop it'],
];

export function Keys() {
  const groups = Object.entries(MENUS).map(
    ([title, actions]) => [title, actions.map(({ label, keys }) => [label, ...keys])] as const,
  );
  return (
    <div class="columns">
      {[['On the board', ON_THE_BOARD] as const, ...groups].map(([title, rows]) => (
        <section>
          <h3>{title}</h3>
          {rows.map(([label, ...keys]) => (
            <p class="row">
              <span>{label}</span>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}
