// Golly's .rule file: `@RULE name`, and sections that each start with a line such as `@TABLE`.
import type { Colour } from '../../colour';
import { LifeError, show } from '../../errors';
import { sizeOf } from '../../stencil';
import { type Definition, totalisticOf } from '../definition';
import { countTableOf } from '../diagram';
import { nextInDiagram } from '../law';
import { CLASSIC_SHAPES, letterOf } from '../shapes';
import type { Section, TableLaw } from './lines';
import { readTransitions } from './transitions';
import { readTree } from './tree';

const MAX_LENGTH = 2 ** 26;

export const isRuleFile = (text: string): boolean => /^\s*@(RULE|TABLE|TREE)\b/m.test(text);

export function readRuleFile(text: string): Definition {
  const name = /^\s*@RULE[^\S\r\n]+([^\s:=,]+)/m.exec(text)?.[1];
  if (!name) throw new LifeError("A rule table starts with its name, as in '@RULE WireWorld'");
  let where = '';
  try {
    if (text.length > MAX_LENGTH) throw new LifeError('it is over the limit of 64 MB');
    const lines = text.split(/\r\n?|\n/).map((line) => line.split('#', 1)[0].trim());
    const sectionAt =
      (start: number): Section =>
      (read) => {
        for (let at = start + 1; start >= 0 && at < lines.length && lines[at][0] !== '@'; at++) {
          where = `, line ${at + 1}`;
          if (lines[at]) read(lines[at]);
        }
        where = '';
      };
    const start = lines.findIndex((line) => line === '@TABLE' || line === '@TREE');
    if (start < 0) throw new LifeError('it has neither a @TABLE nor a @TREE');
    const law = (lines[start] === '@TREE' ? readTree : readTransitions)(sectionAt(start));
    return {
      ...law,
      transition: plainest(law),
      name,
      table: text,
      colours: readColours(sectionAt(lines.indexOf('@COLORS')), law.states),
      stateNames: readNames(sectionAt(lines.indexOf('@NAMES')), law.states),
    };
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError(`Cannot read the rule table ${show(name)}${where}: ${error.message}`);
  }
}

/** A table that only counts, or that a MAP rule can say, gets their smaller circuits. */
function plainest(law: TableLaw): Definition['transition'] {
  const { states, dimensions, neighbourhood, transition } = law;
  const neighbours = sizeOf(neighbourhood, dimensions);
  const counted = countTableOf(transition, states);
  if (counted) return totalisticOf(counted.bands, neighbours) ?? counted;
  const isClassic = dimensions === 2 && letterOf(neighbourhood, CLASSIC_SHAPES) !== undefined;
  if (states > 2 || neighbours > 8 || !isClassic) return transition;
  const lives = new Uint8Array(2 << neighbours);
  return {
    kind: 'arrangement',
    lives: lives.map((_, bits) => nextInDiagram(transition, 2, (place) => (bits >> place) & 1)),
  };
}

/** A state and its colour, or two colours between which the live states fade. Golly skips the rest. */
function readColours(section: Section, states: number): (Colour | undefined)[] {
  const colours = Array<Colour | undefined>(states).fill(undefined);
  section((line) => {
    const numbers = (/^[\d\s,]*/.exec(line)![0].match(/\d+/g) ?? []).map(Number);
    const colourAt = (first: number, share = 0) =>
      [0, 1, 2].map((i) => {
        const [from, to = 0] = [numbers[first + i], numbers[3 + i]];
        return Math.min(255, Math.round(from + share * (to - from)));
      }) as unknown as Colour;
    if (numbers.length >= 6) {
      for (let state = 1; state < states; state++)
        colours[state] = colourAt(0, (state - 1) / (states - 2 || 1));
    } else if (numbers.length >= 4 && numbers[0] < states) colours[numbers[0]] = colourAt(1);
  });
  return colours;
}

function readNames(section: Section, states: number): (string | undefined)[] {
  const names = Array<string | undefined>(states).fill(undefined);
  section((line) => {
    const [, state, name] = /^(\d+)\s+(.+)/.exec(line) ?? [];
    if (Number(state) < states) names[Number(state)] = name;
  });
  return names;
}
