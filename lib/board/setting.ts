import type { Grid } from '../edges';
import { LifeError } from '../errors';
import { gridFrom, type GridOptions, shapeFrom } from '../grid';
import { apartFromGrid, type Outline, outlineOf, parseNotation } from '../rule/notation';
import type { Rule, RuleSpec } from '../rule/rule';

export interface SettingOptions extends GridOptions {
  /** A string in any known notation, a name, or a rule as code. @default 'B3/S23' */
  readonly rule?: RuleSpec;
}

/** The grid and the rule, which settle each other: a rule may imply dimensions or name a grid. */
export function settingFrom(options: SettingOptions): { grid: Grid; rule: Rule } {
  const { rule: spec = 'B3/S23' } = options;
  const parsed = parseNotation(spec, statedIn(options));
  const dimensions = statedIn(options) ?? parsed.dimensions ?? 2;
  const { rule, grid } = apartFromGrid(parseNotation(parsed, dimensions));
  return { rule, grid: gridUnder(options, { dimensions, grid }) };
}

/** The grid alone. */
export function gridOfSetting(options: SettingOptions): Grid {
  const stated = statedIn(options);
  const { dimensions, grid } = outlineOf(options.rule ?? 'B3/S23', stated);
  return gridUnder(options, { dimensions: stated ?? dimensions ?? 2, grid });
}

const statedIn = (options: SettingOptions): number | undefined =>
  options.shape === undefined && options.dimensions === undefined
    ? undefined
    : shapeFrom(options).length;

function gridUnder(
  { size, shape, edges }: SettingOptions,
  { dimensions, grid: named }: Outline,
): Grid {
  if (named === undefined) return gridFrom({ size, shape, edges, dimensions });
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
  if (describe(asked) === describe(grid)) return grid;
  throw new LifeError(
    `The rule names ${describe(grid)}, but the options ask for ${describe(asked)}; drop the rule's suffix or those options`,
  );
}

const describe = ({ shape, edges }: Grid): string =>
  `a ${shape.join('×')} grid with edges ${JSON.stringify(edges)}`;
