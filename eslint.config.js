import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const tests = ['**/*.spec.ts', '**/*.fixture.ts'];
const libraries = ['contracts', 'domain', 'infrastructure'];

const boundaries = (allow) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    {
      allow,
      depConstraints: [
        { sourceTag: 'contracts', onlyDependOnLibsWithTags: [] },
        {
          sourceTag: 'domain',
          onlyDependOnLibsWithTags: ['contracts', 'domain'],
          bannedExternalImports: ['@nestjs/*'],
        },
        { sourceTag: 'infrastructure', onlyDependOnLibsWithTags: ['contracts', 'infrastructure'] },
        { sourceTag: 'service', onlyDependOnLibsWithTags: libraries },
        { sourceTag: 'browser', onlyDependOnLibsWithTags: ['contracts', 'domain'] },
        { sourceTag: 'composition', onlyDependOnLibsWithTags: [...libraries, 'service'] },
        { sourceTag: 'testing', onlyDependOnLibsWithTags: [...libraries, 'testing'] },
        { sourceTag: 'benchmark', onlyDependOnLibsWithTags: [...libraries, 'service', 'testing'] },
      ],
    },
  ],
});

export default defineConfig(
  { ignores: ['**/dist', '.nx', '.warrant', 'coverage'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: tests,
    extends: [ts.configs.strictTypeChecked],
    plugins: { '@nx': nx },
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: {
      ...boundaries([]),
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // Nest declares some of its option bags as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['apps/console/src/**/*.{ts,tsx}'],
    ignores: tests,
    languageOptions: { parserOptions: { project: './apps/console/tsconfig.json' } },
  },
  {
    files: ['apps/console/src/**/*.{ts,tsx}', 'libs/client/src/use-*.ts'],
    ignores: tests,
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: tests,
    extends: [ts.configs.recommended],
    plugins: { '@nx': nx },
    rules: boundaries(['@warrant/testing']),
  },
);
