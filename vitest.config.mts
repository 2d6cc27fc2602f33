import { resolve } from 'node:path';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** Keeps the tests' stored judgements apart from the user's. The workbench has a home of its own. */
const CACHE = resolve('node_modules/.cache/tests');

/** The suite in test/NAME. Time limits only catch hangs, so they allow for a busy machine. */
function suite(name: string, options: TestProjectInlineConfiguration['test'] = {}) {
  const include = [`test/${name}/**/*.test.ts`];
  const env = name === 'browser' ? {} : { XDG_CACHE_HOME: CACHE };
  return { test: { name, include, env, testTimeout: 600_000, hookTimeout: 600_000, ...options } };
}

export default defineConfig({
  test: {
    projects: [
      suite('unit', {
        include: ['test/**/*.test.ts'],
        exclude: ['test/{cli,grammar,package,browser,editor}/**'],
      }),
      suite('cli'),
      suite('grammar'),
      suite('package'),
      suite('browser', {
        fileParallelism: false,
        testTimeout: 300_000,
        hookTimeout: 300_000,
        expect: { poll: { timeout: 60_000, interval: 200 } },
      }),
    ],
  },
});
