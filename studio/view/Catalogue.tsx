import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { connect, type Connection } from '../controller/engine';
import { load } from '../controller/session';
import { complain, theme } from '../controller/state';
import type { Card } from '../model/catalogue';
import { TextField } from './controls';

export function Catalogue() {
  const cards = useSignal<readonly Card[]>([]);
  const query = useSignal('');
  // Previews get a worker of their own, so that a pick never waits behind them.
  const engine = useMemo(connect, []);
  useEffect(() => {
    engine.call('catalogue').then((all) => (cards.value = all), complain);
    return engine.close;
  }, []);
  const words = query.value.toLowerCase().split(/\s+/);
  const found = cards.value.filter((card) =>
    words.every((word) => Object.values(card).join(' ').toLowerCase().includes(word)),
  );
  return (
    <>
      <TextField
        label="Search"
        autofocus={matchMedia('(pointer: fine)').matches}
        placeholder="glider, 3D, gun…"
        value={query.value}
        onInput={(typed) => (query.value = typed)}
      />
      {[...new Set(found.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h3>{group}</h3>
          <div class="cards">
            {found
              .filter((card) => card.group === group)
              .map(({ name, title, description }) => (
                <button
                  key={name}
                  title={description}
                  onClick={() => load({ kind: 'open', data: name }).catch(complain)}
                >
                  <Preview name={name} engine={engine} />
                  <strong>{title}</strong>
                </button>
              ))}
          </div>
        </section>
      ))}
      {found.length === 0 && query.value && <p class="hint">Nothing in the catalogue matches.</p>}
    </>
  );
}

/** Rendered once it scrolls into view, so that the list opens at once. */
function Preview({ name, engine }: { name: string; engine: Connection }) {
  const ref = useRef<HTMLImageElement>(null);
  const source = useSignal<string>();
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      engine
        .call('preview', name, theme.value)
        .then((png) => (source.value = URL.createObjectURL(new Blob([png as BlobPart]))), complain);
    });
    observer.observe(ref.current!);
    return () => {
      observer.disconnect();
      if (source.value) URL.revokeObjectURL(source.value);
    };
  }, []);
  return <img ref={ref} src={source.value} alt="" />;
}
