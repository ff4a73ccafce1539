import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const BROWSER_TESTS = 'test/{plugin,host}/**/*.test.ts';
const ACCESSIBILITY_SWEEP = 'test/plugin/**/*.a11y.ts';

/** The browser project's files under `npm run test:a11y` and `npm run screenshots`. */
const BROWSER_FILES_BY_MODE = {
  a11y: [ACCESSIBILITY_SWEEP],
  screenshots: [BROWSER_TESTS, ACCESSIBILITY_SWEEP],
};

const shared = {
  // Generous, because a test that starts processes or a browser is slow on a busy machine.
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // A worker keeps its modules and its browser from file to file, so a test must undo what it changes.
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
  // No test opens a TLS connection, and reading extra certificates can double the time that Node takes to start.
  env: { NODE_EXTRA_CA_CERTS: '' },
};

export default defineConfig(({ mode }) => ({
  test: {
    // One more than there are cores, because a worker often waits for a timer in the page.
    maxWorkers: availableParallelism() + 1,
    // Projects start in the order of their names, so the long browser files come first and core fills the gaps.
    projects: [
      {
        test: {
          ...shared,
          name: 'browser',
          include: BROWSER_FILES_BY_MODE[mode] ?? [BROWSER_TESTS],
          globalSetup: ['test/setup/build-plugin.ts', 'test/setup/build-cli.ts'],
          setupFiles: 'test/host/each-file.ts',
          provide: { screenshots: mode === 'screenshots' },
          expect: { poll: { timeout: 10_000 } },
        },
      },
      {
        test: {
          ...shared,
          name: 'cli',
          include: ['test/{cli,setup}/**/*.test.ts'],
          globalSetup: 'test/setup/build-cli.ts',
        },
      },
      { test: { ...shared, name: 'core', include: ['test/core/**/*.test.ts'] } },
    ],
  },
}));
