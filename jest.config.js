module.exports = {
  roots: ['<rootDir>/spec'],
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: ['/spec/integration/'],
  setupFiles: ['<rootDir>/spec/setup.ts'],
  transform: { '\\.ts$': ['ts-jest', { diagnostics: false }] },
  // A global looked up through jest's sandbox is hundreds of times slower than a local.
  sandboxInjectedGlobals: ['Math'],
  testTimeout: 120_000,
};
