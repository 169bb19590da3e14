module.exports = {
  roots: ['<rootDir>/spec'],
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: ['/spec/integration/'],
  setupFiles: ['<rootDir>/spec/setup.ts'],
  transform: {
    '\\.tsx?$': ['ts-jest', { diagnostics: false }],
    // These ship only as ES modules, which jest cannot require on Node 20.
    '/node_modules/.*\\.js$': ['ts-jest', { diagnostics: false }],
  },
  transformIgnorePatterns: ['/node_modules/(?!(color-name|fast-png|iobuffer)/)'],
  // A global looked up through jest's sandbox is hundreds of times slower than a local.
  sandboxInjectedGlobals: ['Math'],
  testTimeout: 120_000,
};
