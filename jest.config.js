export default {
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.test.ts'],
  // These need more programs, and have scripts of their own.
  testPathIgnorePatterns: ['/node_modules/', '<rootDir>/test/(package|install|interop|kind)/'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }] },
  globalSetup: '<rootDir>/test/support/isolate.js',
  // A backstop for hangs on a busy machine. No test asserts on time.
  testTimeout: 120_000,
};
