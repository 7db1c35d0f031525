import { vi } from 'vitest';

/** Keeps back every timer of this length that is set from now on, and no other. Gives a function that fires them. */
export function holdTimers(ms) {
  const { setTimeout } = globalThis;
  const held = [];
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((task, delay, ...rest) => {
    if (delay !== ms) return setTimeout(task, delay, ...rest);
    held.push(task);
    return setTimeout(() => {}, 0);
  });
  return () => {
    for (const task of held.splice(0)) task();
  };
}
