import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importRules } from './.config/eslint-imports.mjs';

const WEBGL_MESSAGE = 'Only engine/gpu/ may use WebGL, so that another back end can take its place.';

export default defineConfig(
  globalIgnores(['dist/', 'out/']),
  js.configs.recommended,
  {
    // Tests and scripts run in Node, in a browser, or in both through Playwright.
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommended],
    plugins: { imports: importRules },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'error',
      '@typescript-eslint/no-import-type-side-effects': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  { files: ['engine/**/*.ts'], rules: { 'imports/layers': 'error' } },
  { files: ['demos/**/*.ts'], rules: { 'imports/public-api': 'error' } },
  {
    files: ['{engine,demos}/**/*.ts'],
    ignores: ['engine/gpu/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'Identifier[name=/^(WebGL|WEBGL_|GL[a-z]+$)/]', message: WEBGL_MESSAGE },
        {
          selector: 'CallExpression[callee.property.name="getContext"] > Literal[value=/webgl/]',
          message: WEBGL_MESSAGE,
        },
      ],
    },
  },
);
