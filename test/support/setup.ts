import fc from 'fast-check';
import { afterEach, vi } from 'vitest';

// A fixed seed makes a failure repeatable; SEED=n explores other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// Files share a worker, so none may leave a spy behind.
afterEach(() => void vi.restoreAllMocks());
