import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** The layers of lib/, top first. A name is a file or a folder. Imports point down only. */
const LAYERS = [
  ['index', 'entry', 'gpu', 'cli'],
  ['formats', 'render', 'discover', 'catalogue'],
  ['pattern'],
  ['game', 'options', 'board'],
  ['engine'],
  ['circuit'],
  ['grid', 'gluing', 'edges', 'neighbours', 'stencil', 'rule', 'random', 'errors', 'cache'],
];

/** Refuses an import, from any depth of folders, of lib/ itself or of a name in a layer above. */
const layering = LAYERS.slice(1).flatMap((names, below) => {
  const above = LAYERS.slice(0, below + 1)
    .flat()
    .join('|');
  const root = (depth) => (depth === 0 ? '\\.' : Array(depth).fill('\\.\\.').join('/'));
  return [0, 1, 2, 3].map((depth) => ({
    files: names.map((name) =>
      depth === 0 ? `lib/${name}.ts` : `lib/${name}/${'*/'.repeat(depth - 1)}*.ts`,
    ),
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^${root(depth)}(/?$|/(${above})(/|$))`,
              message: 'Imports point down the layers in eslint.config.mjs.',
            },
          ],
        },
      ],
    },
  }));
});

export default defineConfig(
  globalIgnores(['dist', 'coverage', '.*/']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  layering,
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
);
