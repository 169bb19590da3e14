import { checkInteger, LifeError, show } from '../errors';
import { MAX_DIMENSIONS } from '../grid';
import { MAX_RADIUS, radiusOf, sizeOf } from '../stencil';
import { countsFrom, highest, readCounts, writeCounts, writeDigits } from './counts';
import { checkStates, type Definition, type Reader, type Totalistic } from './definition';
import { totalistic } from './definition';
import { HEXAGON_LETTERS, readHensel, SQUARE_LETTERS } from './hensel';
import { CLASSIC_SHAPES, letterOf, shaped } from './shapes';

type Classic = Definition<Totalistic>;

/** B/S, S/B and Generations, with digits, lists or Hensel letters, and perhaps V or H at the end. */
export const readBirthSurvival: Reader = (text, dimensions) => {
  if (!/^(?:g\d+\/?|e)?(?:(?:bs|sb|[bs])(?![a-z])|[\d/])/i.test(text)) return undefined;
  if (/[\d/xys]L[EVIO]?$/i.test(text)) throw new LifeError('triangular rules are not supported');
  // A leading E, as in `E2,3/3`, announces whole numbers.
  const [, listed, statesFirst, body, letter = 'M', radius] =
    /^(e)?(?:g(\d+)\/?)?(.*?)(?:([mvh])(\d*))?$/i.exec(text)!;
  const { birth, survival, states = statesFirst } = fieldsOf(body);
  const shape = CLASSIC_SHAPES[letter.toUpperCase()] ?? 'moore';
  const rule = {
    states: checkStates(Number(states ?? 2)),
    neighbourhood: shaped(shape, checkInteger('the radius', Number(radius || 1), 1, MAX_RADIUS)),
    dimensions: typeof shape === 'string' ? undefined : shape.dimensions,
  };

  if (/[a-z]/i.test(birth + survival)) {
    if (shape === 'vonNeumann' || +radius > 1) {
      throw new LifeError(
        `Hensel letters need the 8 Moore or 6 hexagonal neighbours, not ${show(letter + radius)}`,
      );
    }
    const lives = readHensel(birth, survival, shape === 'moore' ? SQUARE_LETTERS : HEXAGON_LETTERS);
    return { ...rule, transition: { kind: 'arrangement', lives }, dimensions: 2 };
  }

  const asNumbers = () => ({
    ...rule,
    transition: totalistic(readCounts(birth), readCounts(survival)),
  });
  if (listed || /\D/.test(birth + survival)) return asNumbers();
  const [born, survive] = [birth, survival].map((side) => countsFrom([...side].map(Number)));
  const asDigits = { ...rule, transition: totalistic(born, survive) };
  if (isSurelyDigits(birth, survival, asDigits) || Math.max(birth.length, survival.length) > 15) {
    return asDigits;
  }
  return onlyReading(asDigits, asNumbers(), rule.dimensions ?? dimensions);
};

function fieldsOf(body: string): { birth: string; survival: string; states?: string } {
  const parts = body.split(/\/|(?<=[^/_,])[_,]?(?=[bs])/i);
  const [first, second = '', third, extra] = parts;
  const lettered = (letter: string) =>
    [first, second].map((part) => part[0]?.toLowerCase() === letter);
  const [[bornFirst, bornSecond], [surviveFirst, surviveSecond]] = [lettered('b'), lettered('s')];
  if (extra !== undefined) throw new LifeError(`${show(extra)} comes after the last part`);
  if ((bornFirst && bornSecond) || (surviveFirst && surviveSecond)) {
    throw new LifeError(`${show(second)} repeats a letter; give one B and one S`);
  }
  if (parts.length === 1 && !bornFirst && !surviveFirst) {
    throw new LifeError(`${show(first)} could be birth or survival; write both, as in B3/S23`);
  }
  if (third === '') {
    throw new LifeError('a second slash needs a number of states after it, as in 345/2/4');
  }
  if (third !== undefined && !/^[cg]?\d+$/i.test(third)) {
    throw new LifeError(`${show(third)} is not a number of states`);
  }
  const sides = [first, second].map((part) => part.replace(/^[bs]/i, ''));
  const [birth, survival] = bornFirst || surviveSecond ? sides : sides.reverse();
  return { birth, survival, states: third?.replace(/^\D/, '') };
}

export const isConway = ({ states, neighbourhood, transition }: Definition): boolean =>
  transition.kind === 'totalistic' &&
  states === 2 &&
  neighbourhood.kind === 'moore' &&
  neighbourhood.radius === 1 &&
  `${transition.birth}/${transition.survival}` === '3,3/2,3';

/** Whether the sides mean the same digits in every dimension. */
const isSurelyDigits = (birth: string, survival: string, asDigits: Classic): boolean =>
  [birth, survival].every((side) => side.length < 2) ||
  [birth, survival].some((side) => /^0./.test(side)) ||
  (birth === '3' && survival === '23' && isConway(asDigits));

/** With no dimensions given, the rule is read for the fewest, from 2 up, that it fits. */
function onlyReading(asDigits: Classic, asNumbers: Classic, dimensions?: number): Classic {
  for (let axes = dimensions ?? 2; axes <= (dimensions ?? MAX_DIMENSIONS); axes++) {
    const size = sizeOf(asDigits.neighbourhood, axes);
    const fitting = [asDigits, asNumbers].filter(
      ({ transition }) => Math.max(highest(transition.birth), highest(transition.survival)) <= size,
    );
    if (fitting.length === 1) return fitting[0];
    if (fitting.length === 2) {
      const [digits, numbers] = fitting.map(writeLists);
      const where =
        axes > (dimensions ?? 2)
          ? `it does not fit 2D, and in ${axes}D`
          : `with ${size} neighbours`;
      throw new LifeError(
        `${where} it has two meanings; write ${digits} for single digits or ${numbers} for whole numbers`,
      );
    }
  }
  return asDigits;
}

export function joinSides(
  [birth, survival]: string[],
  { states, neighbourhood }: Definition,
): string {
  const [letter, radius] = [letterOf(neighbourhood, CLASSIC_SHAPES), radiusOf(neighbourhood)];
  const sides = states > 2 ? `${survival}/${birth}/${states}` : `B${birth}/S${survival}`;
  return sides + (radius > 1 ? (letter || 'M') + radius : letter);
}

function writeLists(rule: Classic): string {
  const sides = [rule.transition.birth, rule.transition.survival].map((side) => writeCounts(side));
  // Two bare numbers could be taken for digits, so the first long one is written as a range.
  const long = sides.findIndex((side) => side.length > 1);
  if (long >= 0 && !/\D/.test(sides.join(''))) sides[long] += `..${sides[long]}`;
  return joinSides(sides, rule);
}

/** Digits where nothing else can be read into them, in 2D or else in any dimension. */
export function writeBirthSurvival(rule: Classic, is2D: boolean): string {
  const sides = [rule.transition.birth, rule.transition.survival];
  const [birth, survival] = sides.map(writeDigits);
  const useDigits =
    sides.every((side) => highest(side) < 9) && (is2D || isSurelyDigits(birth, survival, rule));
  return useDigits ? joinSides([birth, survival], rule) : writeLists(rule);
}
