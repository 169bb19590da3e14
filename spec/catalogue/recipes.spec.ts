import { RECIPES, seedBoard } from '../../lib';
import { recipeFor } from '../../lib/catalogue/recipes';
import { NAMED_RULES } from '../../lib/rule/names';

test('each named rule has a recipe', () => {
  expect(RECIPES.map(({ rule }) => rule).sort()).toEqual(Object.keys(NAMED_RULES).sort());
});

test.each(RECIPES.map(({ rule }) => rule))('%s neither dies nor fills its box', (rule) => {
  const board = seedBoard(rule).step(30);
  expect(board.population).toBeGreaterThan(50);
  expect(board.population).toBeLessThan(0.8 * board.cells().length);
});

test('a recipe is found by any spelling of its rule', () => {
  expect(recipeFor('4-7/6-8/10/M').rule).toBe('Pyroclastic');
  expect(recipeFor('B5/S1')).toBeUndefined();
  expect(() => seedBoard('B5/S1')).toThrow(/no recipe/);
});

test('the core is centred in any box, and the seed decides it', () => {
  expect([...seedBoard('crystal', { shape: [5, 8, 3] }).coords()]).toEqual([2, 4, 1]);
  const [a, b, c] = [1, 1, 2].map((seed) => seedBoard('amoeba', { size: 6, seed }));
  expect([a.equals(b), a.equals(c)]).toEqual([true, false]);
});
