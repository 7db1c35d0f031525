import fc from 'fast-check';
import { afterEach, vi } from 'vitest';

// A fixed seed makes a failure repeatable; SEED=n explores other cases.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });

// Where this is set, every Node that a test starts reads all the certificates first, which doubles what a start costs.
delete process.env.NODE_EXTRA_CA_CERTS;

// Files share a worker, so none may leave a spy behind.
afterEach(() => void vi.restoreAllMocks());
