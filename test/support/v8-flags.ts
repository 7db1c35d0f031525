// Flags for the processes of a test run. Each runs much code a few times, which is not what V8's defaults are for.

/** Later versions of V8 have dropped this flag, and would refuse to start with it. */
const OPTIMISE_LATE = process.versions.node.startsWith('20.') ? ['--interrupt-budget=1000000'] : [];

export const V8_FLAGS = [
  // Optimising code costs more than it saves, unless the code is very hot. That includes the WebAssembly behind `fetch`.
  ...OPTIMISE_LATE,
  '--liftoff-only',
  // Every core is busy already, so threads that help to collect garbage only add work.
  '--single-threaded-gc',
  // Code that has not run for a while will run again in a later test.
  '--no-flush-bytecode',
];
