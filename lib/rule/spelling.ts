import { radiusOf } from '../stencil';
import { writeMap, writeWolfram } from './arrangement';
import { joinSides, writeBirthSurvival } from './birth-survival';
import type { Definition } from './definition';
import { writeHensel } from './hensel';
import { writeRanged } from './ranged';
import { CLASSIC_SHAPES, letterOf } from './shapes';
import { write3D } from './three-d';

/** The plainest notation that can say a rule. Outside 2D, Golly's digits are not always plain. */
export function spell(rule: Definition, is2D = false): string {
  const { states, neighbourhood, transition, dimensions } = rule;
  switch (transition.kind) {
    case 'proportional':
      return 'proportional';
    case 'cell':
      return 'a cell function';
    case 'count':
      return writeRanged({ ...rule, transition });
    case 'arrangement': {
      if (dimensions === 1) return writeWolfram(transition.lives);
      const sides = neighbourhood.kind === 'moore' && writeHensel(transition.lives);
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
