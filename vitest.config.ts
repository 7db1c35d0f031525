import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/sequencer.ts';
import { V8_FLAGS } from './test/support/v8-flags.ts';

const SIMULATION = 'test/simulation/*.test.ts';

/** With more room, a worker spends less of its time collecting garbage. */
const ROOMY_HEAP = ['--min-semi-space-size=16', '--max-semi-space-size=64', '--initial-old-space-size=400'];

/** The settings of a run of these files, and of the simulation. `globalSetup` is for these files alone. */
export function testsIn(include: string[], globalSetup: string[] = []) {
  return {
    setupFiles: ['test/support/setup.ts'],
    // These only stop a hung test: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 50 } },
    execArgv: [...V8_FLAGS, ...ROOMY_HEAP],
    // The build is loaded as Node would load it, and so runs at full speed.
    server: { deps: { external: [/\/dist\//] } },
    alias: {
      tinypool: fileURLToPath(new URL('test/support/same-thread.ts', import.meta.url)),
      'isomorphic-ws': fileURLToPath(new URL('test/support/switchable-socket.ts', import.meta.url)),
    },
    projects: [
      // Loading the server takes longer than most files' tests do, so a worker keeps its modules from file to file.
      {
        extends: true,
        test: { name: 'tests', include, exclude: [...configDefaults.exclude, SIMULATION], isolate: false, globalSetup },
      },
      // It replaces some modules, which no other file may then be given.
      { extends: true, test: { name: 'simulation', include: [SIMULATION], setupFiles: ['test/simulation/setup.ts'] } },
    ],
  };
}

export default defineConfig({
  test: {
    ...testsIn(['src/**/*.test.ts', 'test/**/*.test.ts'], ['test/support/tools.ts', 'test/support/bundle.ts']),
    // Many tests wait for another process, so it takes more workers than cores to keep the cores busy.
    maxWorkers: 6,
    sequence: { sequencer: LongestFirst },
  },
});
