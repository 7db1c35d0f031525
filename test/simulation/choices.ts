// What all the steps of a history use.
import { vi } from 'vitest';

export const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A step is drawn before there is anything to choose from, so any number must do. */
export const among = (items, at) => items[at % items.length];
