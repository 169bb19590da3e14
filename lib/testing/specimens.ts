import { Arbitrary, type Random, Stream, Value } from 'fast-check';
import { LifeError } from '../errors';
import type { EdgesOption } from '../gluing';
import { coordsIn, gridFrom } from '../grid';
import { lawOf } from '../rule/bind';
import type { Rule } from '../rule/rule';
import { type Allowed, type EdgeName, PLAIN_EDGES, type Range } from './constraints';
import { arbitraryRule } from './rules';
import { simplerThan, type Specimen } from './shrink';

/** What shrinking needs besides the specimen: its rule's arbitrary, and that one's own context. */
type Context = readonly [rules: Arbitrary<Rule>, context: unknown];

/**
 * Grids with cells on them. Chained arbitraries would draw new cells for each smaller grid, and so
 * lose the failure; this one cuts the grid down around the cells that it has.
 */
export class ArbitrarySpecimen extends Arbitrary<Specimen> {
  constructor(private readonly allowed: Allowed) {
    super();
  }

  generate(random: Random, bias: number | undefined): Value<Specimen> {
    const { allowed } = this;
    const chance = new Chance(random);
    const dimensions = allowedDimensions(allowed);
    const first = chance.among(dimensions);
    const rules =
      'min' in allowed.rules
        ? arbitraryRule({ dimensions: first, states: allowed.rules })
        : allowed.rules;
    const { value: rule, context } = rules.generate(random, bias);
    const fitting = dimensions.filter((each) => suits(rule, each));
    // This throws, and says why the rule suits none.
    if (fitting.length === 0) lawOf(rule, first);
    const count = fitting.includes(first) ? first : chance.among(fitting);

    const { shape, edges } = drawGrid(chance, drawShape(chance, count, allowed), allowed.edges);
    const origin = shape.map((side) =>
      allowed.isPlaced ? chance.among([0, 0, 64, -128]) - chance.between(0, side) : 0,
    );
    const cells = drawCells(chance, shape, allowed.density).map((at) => ({
      at,
      state: chance.of(0.6) ? 1 : chance.between(1, rule.states - 1),
    }));
    return new Value({ shape, edges, origin, rule, cells }, [rules, context]);
  }

  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  canShrinkWithoutContext(value: unknown): value is Specimen {
    return false;
  }

  shrink(specimen: Specimen, context: unknown): Stream<Value<Specimen>> {
    const [rules, ruleContext] = context as Context;
    const simpler = new Stream(simplerThan(specimen, this.allowed))
      .filter(({ rule, shape }) => suits(rule, shape.length))
      // A twisted edge does not suit every shape.
      .filter(({ shape, edges }) => isAccepted(() => gridFrom({ shape, edges })))
      .map((each) => new Value(each, context));
    const withRule = ({ value: rule, context }: Value<Rule>) => {
      const cells = specimen.cells.filter(({ state }) => state < rule.states);
      return new Value({ ...specimen, rule, cells }, [rules, context]);
    };
    const simplerRules = rules.shrink(specimen.rule, ruleContext);
    return simpler.join(
      simplerRules.filter(({ value }) => suits(value, specimen.shape.length)).map(withRule),
    );
  }
}

class Chance {
  constructor(private readonly random: Random) {}

  between = (min: number, max: number): number => this.random.nextInt(min, max);
  among = <T>(items: readonly T[]): T => items[this.between(0, items.length - 1)];
  fraction = (): number => this.between(0, 2 ** 30 - 1) / 2 ** 30;
  of = (chance: number): boolean => this.fraction() < chance;
}

const suits = (rule: Rule, dimensions: number) => isAccepted(() => lawOf(rule, dimensions));

function isAccepted(make: () => object): boolean {
  try {
    return Boolean(make());
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}

const isPlain = (edge: EdgeName): edge is (typeof PLAIN_EDGES)[number] =>
  PLAIN_EDGES.some((plain) => plain === edge);

function allowedDimensions({ dimensions: { min, max }, edges }: Allowed): number[] {
  const all = Array.from({ length: max - min + 1 }, (_, i) => min + i);
  if (edges.some(isPlain)) return all;
  if (all.includes(2)) return [2];
  throw new LifeError(
    `The edges ${edges.join(', ')} are for 2 dimensions, which are not among those asked for`,
  );
}

/** On a side of 1 or 2 a cell meets one neighbour twice, and beside a power of two, words end. */
const AWKWARD_SIDES = [1, 2, 3, ...[8, 32, 64, 128].flatMap((side) => [side - 1, side, side + 1])];

function drawShape(
  chance: Chance,
  dimensions: number,
  { sides: { min, max }, maxCells }: Allowed,
): number[] {
  const awkward = [min, max, ...AWKWARD_SIDES.filter((side) => side > min && side < max)];
  const shape: number[] = [];
  for (let room = maxCells; shape.length < dimensions;) {
    const drawn = chance.of(0.5) ? chance.among(awkward) : chance.between(min, max);
    const fitting = Math.floor(room / min ** (dimensions - shape.length - 1));
    const side = Math.max(min, Math.min(drawn, fitting));
    room /= side;
    // Later sides are the ones cut down, so they may go on any axis.
    shape.splice(chance.between(0, shape.length), 0, side);
  }
  return shape;
}

function drawGrid(
  chance: Chance,
  shape: number[],
  names: readonly EdgeName[],
): { shape: number[]; edges: EdgesOption } {
  const plain = names.filter(isPlain);
  const name = chance.among(shape.length === 2 ? names : plain);
  if (isPlain(name)) return { shape, edges: shape.map(() => chance.among(plain)) };
  if (name === 'sphere') return { shape: shape.map(() => Math.min(...shape)), edges: name };
  if (name !== 'twisted') return { shape, edges: name };
  const [axis, flip] = [chance.between(0, 1), chance.of(0.5)];
  // A flip may shift by one, and only along an even side.
  const shift = flip ? (shape[1 - axis] % 2) - 1 : chance.between(-9, 9);
  return { shape, edges: shape.map((_, each) => (each === axis ? { flip, shift } : 'wrap')) };
}

function drawCells(chance: Chance, shape: number[], density: Range | undefined): number[][] {
  if (density?.max === 0) return [];
  const share = density
    ? density.min + chance.fraction() * (density.max - density.min)
    : chance.among(
        [2, 3, 4].map((live) => Math.min(0.5, live / 3 ** shape.length)).concat(0.1, 0.5, 0.9, 1),
      );
  const isRim = !density && chance.of(1 / 3);
  const isOnEdge = (at: number[]) => at.some((x, axis) => x === 0 || x === shape[axis] - 1);
  return coordsIn(shape).filter((at) => (!isRim || isOnEdge(at)) && chance.of(share));
}
