import { radiusOf } from '../stencil';
import { flipHexMap, writeMap, writeWolfram } from './arrangement';
import { joinSides, writeBirthSurvival } from './birth-survival';
import type { Definition } from './definition';
import { HEXAGON_LETTERS, SQUARE_LETTERS, writeHensel } from './hensel';
import { fingerprintOf } from './diagram';
import { MARKED_STATES, unmarked } from './marks';
import { writeRanged, writeShape } from './ranged';
import { CLASSIC_SHAPES, letterOf } from './shapes';
import { write3D } from './three-d';
import { writeWeighted } from './weighted';

/** The plainest notation that can say a rule. Outside 2D, Golly's digits are not always plain. */
export function spell(rule: Definition, is2D = false): string {
  const { states, neighbourhood, transition, dimensions } = rule;
  switch (transition.kind) {
    case 'proportional':
      return 'proportional';
    case 'cell':
      return 'a cell function';
    case 'table':
      return `table-${fingerprintOf(transition, states)}-C${states},R${radiusOf(neighbourhood)},N${writeShape(neighbourhood)}`;
    case 'weighted':
      return writeWeighted({ ...rule, transition });
    case 'marked': {
      const base = flipHexMap(spell(unmarked(rule), is2D)).replace(/^B3\/S23$/, 'Life');
      return base + (states === MARKED_STATES.Super ? 'Super' : 'History');
    }
    case 'count':
      return writeRanged({ ...rule, transition });
    case 'arrangement': {
      if (dimensions === 1) return writeWolfram(transition.lives);
      // Golly has no letters for hexagons.
      const isHexagon = neighbourhood.kind === 'offsets' && !is2D;
      const alphabet = isHexagon
        ? HEXAGON_LETTERS
        : neighbourhood.kind === 'moore' && SQUARE_LETTERS;
      const sides = alphabet && writeHensel(transition.lives, alphabet);
      return sides ? joinSides(sides, rule) : writeMap(transition.lives, states);
    }
    case 'totalistic': {
      const in3D = dimensions === 3 && write3D(rule);
      if (in3D) return in3D;
      const letter =
        radiusOf(neighbourhood) > 1 ? undefined : letterOf(neighbourhood, CLASSIC_SHAPES);
      return letter === undefined
        ? writeRanged({ ...rule, transition }, is2D)
        : writeBirthSurvival({ ...rule, transition }, is2D || letter === 'H');
    }
  }
}
