export default {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/tools'],
  testMatch: ['**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  testEnvironmentOptions: { customExportConditions: ['@warrant/source', 'node', 'node-addons'] },
  transform: { '\\.ts$': '@swc/jest' },
  testTimeout: 60_000,
  // End-to-end tests mostly wait, so two at a time suit even two cores; more would starve them.
  maxWorkers: 2,
  collectCoverageFrom: [
    'libs/engine/src/*.ts',
    'libs/evidence/src/{rules,claims}/*.ts',
    'libs/{sources,analysis}/src/**/*.ts',
    '!**/*.fixture.ts',
  ],
  coverageReporters: ['text-summary'],
  coverageThreshold: {
    './libs/engine/src/': { lines: 90 },
    './libs/engine/src/{approvals,policy,dispatch,validation}.ts': { lines: 95 },
    './libs/evidence/src/rules/': { lines: 95 },
    './libs/evidence/src/claims/': { lines: 95 },
    './libs/sources/src/': { lines: 85 },
    './libs/analysis/src/': { lines: 85 },
  },
};
