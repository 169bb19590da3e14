import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';
import { layout } from './eslint.imports.mjs';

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
  {
    files: ['{lib,studio}/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { project: ['tsconfig.json', 'studio/tsconfig.json'] } },
    plugins: { life: { rules: { layout } } },
    rules: {
      'life/layout': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': 'error',
    },
  },
  {
    files: ['lib/{formats,render,discover,catalogue,cli}/**/*.ts', 'studio/**/*.{ts,tsx}'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'BinaryExpression[operator="instanceof"][right.name=/^(Board|Pattern)$/]',
          message: 'Ask the Space what you need to know, not which kind it is.',
        },
      ],
    },
  },
  {
    files: ['**/*.{js,cjs}'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
);
