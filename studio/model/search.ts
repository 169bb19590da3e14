/** An entry of the catalogue, as the page lists it. */
export interface Card {
  readonly name: string;
  readonly title: string;
  readonly group: string;
  readonly description: string;
  readonly dimensions: number;
  /** Whether it is an object to build with, and not a whole world. */
  readonly isPart?: boolean;
  readonly keywords?: string;
}

const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/['’]/g, '')
    .split(/[\s,.:-]+/)
    .filter(Boolean);

/** The cards that have every word, those whose names say most of it first. */
export function searchCards(cards: readonly Card[], query: string): Card[] {
  const words = wordsIn(query);
  const has = (text: string, word: string) =>
    wordsIn(text).some((own) => (/^\d+$/.test(word) ? own === word : own.includes(word)));
  const matches = ({ name, title, group, description, dimensions, keywords = group }: Card) =>
    words.every((word) =>
      /^\dd$/.test(word)
        ? word === `${dimensions}d`
        : has([name, title, description, keywords].join(' '), word),
    );
  const scoreOf = ({ name, title }: Card) =>
    words.filter((word) => has(title, word)).length +
    Number([name, title].some((each) => `${wordsIn(each)}` === `${words}`));
  return cards.filter(matches).sort((a, b) => scoreOf(b) - scoreOf(a));
}
