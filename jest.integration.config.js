// Specs that need more than Node: bgolly, Chromium, Python, Redis, Dawn or a packed build.
module.exports = {
  ...require('./jest.config'),
  roots: ['<rootDir>/spec/integration'],
  testPathIgnorePatterns: [],
  testTimeout: 300_000,
};
