import { defineConfig } from 'vitest/config';
import { testsIn } from './vitest.config.ts';

/** The tests that need no build, database server or browser. Those for both databases run on SQLite alone. */
export default defineConfig({
  test: {
    ...testsIn(['src/**/*.test.ts', 'test/api/*.test.ts', 'test/source/*.test.ts']),
    provide: { tools: {} },
    env: { HISTORIES: process.env.HISTORIES ?? '6', FUZZ: process.env.FUZZ ?? '100' },
    maxWorkers: 3,
  },
});
