import fc from 'fast-check';

// A fixed seed makes a failure repeatable; SEED=n explores other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
