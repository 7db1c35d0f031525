import { defineConfig } from 'vitest/config';
import all from './vitest.config.ts';

/** The tests that need no build, database server or browser. Those for both databases run on SQLite alone. */
export default defineConfig({
  test: {
    ...all.test,
    include: ['src/**/*.test.ts', 'test/simulation/*.test.ts', 'test/layers.test.ts'],
    globalSetup: [],
    provide: { tools: {} },
    env: { HISTORIES: process.env.HISTORIES ?? '20' },
    maxWorkers: '100%',
  },
});
