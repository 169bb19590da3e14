import type { Grid } from '../edges';
import { LifeError } from '../errors';
import { gridFrom, type GridOptions, shapeFrom } from '../grid';
import { apartFromGrid, parseNotation } from '../rule/notation';
import type { Rule, RuleSpec } from '../rule/rule';

export interface SettingOptions extends GridOptions {
  /** A string in any known notation, a name, or a rule as code. @default 'B3/S23' */
  readonly rule?: RuleSpec;
}

/** The grid and the rule, which settle each other: a rule may imply dimensions or name a grid. */
export function settingFrom(options: SettingOptions): { grid: Grid; rule: Rule } {
  const { size, shape, edges, rule: spec = 'B3/S23' } = options;
  const isStated = shape !== undefined || options.dimensions !== undefined;
  const stated = isStated ? shapeFrom(options).length : undefined;
  const parsed = parseNotation(spec, stated);
  const dimensions = stated ?? parsed.dimensions ?? 2;
  const { rule, grid: named } = apartFromGrid(parseNotation(parsed, dimensions));
  if (named === undefined) return { grid: gridFrom({ size, shape, edges, dimensions }), rule };

  if (named.shape.includes(Infinity)) {
    throw new LifeError(
      `The rule's grid suffix leaves an axis unbounded, which a board cannot; give both sizes, or use createPattern`,
    );
  }
  const grid = gridFrom(named);
  const asked = gridFrom({
    ...(size === undefined ? { shape: shape ?? grid.shape } : { size, shape }),
    edges: edges === undefined ? grid.edges : edges,
  });
  if (describe(asked) === describe(grid)) return { grid, rule };
  throw new LifeError(
    `The rule names ${describe(grid)}, but the options ask for ${describe(asked)}; drop the rule's suffix or those options`,
  );
}

const describe = ({ shape, edges }: Grid): string =>
  `a ${shape.join('×')} grid with edges ${JSON.stringify(edges)}`;
