import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import obsidianmd from 'eslint-plugin-obsidianmd';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importsPointDown } from './scripts/floors.mjs';

const CORE = ['src/core/**/*.ts'];
const PLUGIN = ['src/main.ts', 'src/plugin/**/*.{ts,tsx}'];
const CLI = ['src/cli/**/*.mts'];

const NODE_ONLY = Object.keys(globals.node).filter((name) => !(name in globals.browser));
/** Core gets files, timers and the clock from its caller. Of the platform it may use only the text codecs. */
const PLATFORM = Object.keys({ ...globals.browser, ...globals.node }).filter(
  (name) => !['TextDecoder', 'TextEncoder'].includes(name),
);
const OBSIDIAN_GLOBALS = ['app', 'activeDocument', 'activeWindow', 'createEl', 'createDiv', 'sleep'];

const NODE = { regex: '^node:', message: 'Only src/cli may use Node.' };
const INTERFACE = {
  regex: '^(obsidian|preact)($|/)',
  message: 'Only src/plugin may use Obsidian and Preact.',
};
const PLUGIN_CODE = {
  regex: '^(\\.\\./)+(plugin/|main\\.ts)',
  message: 'The CLI shares only src/core with the plugin.',
};
const forbidImports = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

/** Obsidian's own list of banned globals, which a second use of the rule would otherwise replace. */
const [, ...reviewGlobals] = obsidianmd.configs.recommended.findLast(
  (config) => config.rules?.['no-restricted-globals'],
).rules['no-restricted-globals'];

export default defineConfig(
  globalIgnores(['main.js', 'dist', 'demo-vault', 'screenshots']),
  {
    files: [...CORE, ...PLUGIN],
    extends: [obsidianmd.configs.recommended.filter((config) => !config.language)],
    rules: {
      'obsidianmd/ui/sentence-case': [
        'error',
        { enforceCamelCaseLower: true, brands: ['Mistake Ledger', 'Markdown', 'Obsidian'] },
      ],
    },
  },
  {
    files: [...CORE, ...PLUGIN, ...CLI],
    extends: [js.configs.recommended, tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { floors: { rules: { 'imports-point-down': importsPointDown } } },
    rules: {
      'floors/imports-point-down': 'error',
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: CORE,
    rules: {
      ...forbidImports(NODE, INTERFACE),
      'no-restricted-globals': ['error', ...PLATFORM, ...OBSIDIAN_GLOBALS],
    },
  },
  {
    files: PLUGIN,
    rules: {
      ...forbidImports(NODE),
      'no-restricted-globals': ['error', ...reviewGlobals, ...NODE_ONLY],
    },
  },
  { files: CLI, rules: forbidImports(INTERFACE, PLUGIN_CODE) },
  { files: ['**/*.mjs'], extends: [js.configs.recommended], languageOptions: { globals: globals.node } },
  { files: ['test/**/*.ts'], extends: [js.configs.recommended, tseslint.configs.recommended] },
);
