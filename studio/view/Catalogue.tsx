import { useSignal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { hold } from '../controller/editing';
import { connect, type Connection } from '../controller/engine';
import { load } from '../controller/session';
import { complain, dialog, dimensions, theme } from '../controller/state';
import { type Card, searchCards } from '../model/search';
import { Segments, submitting, TextField } from './controls';

export function Catalogue() {
  const cards = useSignal<readonly Card[]>([]);
  const query = useSignal('');
  // Previews get a worker of their own, so that a pick never waits behind them.
  const engine = useMemo(connect, []);
  const listed = useMemo(
    () => engine.call('catalogue').then((all) => (cards.value = all), complain),
    [],
  );
  useEffect(() => engine.close, []);
  const adds = dialog.value === 'parts';
  const matching = () =>
    searchCards(cards.value, query.value).filter(
      (card) => !adds || (card.isPart && card.dimensions <= dimensions.value),
    );
  const pick = (card?: Card) =>
    card &&
    (adds ? hold({ data: card.name }) : load({ kind: 'open', data: card.name })).catch(complain);
  const shown = matching();
  return (
    <>
      <form class="row" onSubmit={submitting(() => listed.then(() => pick(matching()[0])))}>
        <TextField
          label="Search"
          autofocus={matchMedia('(pointer: fine)').matches}
          placeholder="glider, spaceship 4D, gun…"
          value={query.value}
          onInput={(typed) => (query.value = typed)}
        />
        <Segments
          label="A pick will"
          value={adds}
          options={[
            [false, 'Open'],
            [true, 'Add to board'],
          ]}
          onChange={(adds) => (dialog.value = adds ? 'parts' : 'catalogue')}
        />
      </form>
      {[...new Set(shown.map(({ group }) => group))].map((group) => (
        <section key={group}>
          <h3>{group}</h3>
          <div class="cards">
            {shown
              .filter((card) => card.group === group)
              .map((card) => (
                <button key={card.name} title={card.description} onClick={() => pick(card)}>
                  <Preview name={card.name} engine={engine} />
                  <strong>{card.title}</strong>
                </button>
              ))}
          </div>
        </section>
      ))}
      {shown.length === 0 && cards.value.length > 0 && (
        <p class="hint">
          {adds
            ? `No part for a ${dimensions.value}D world matches.`
            : 'Nothing in the catalogue matches.'}
        </p>
      )}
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
