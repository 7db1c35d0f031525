import { vi } from 'vitest';

/** Keeps back every timer of this length that is set from now on, and no other. Gives a function that fires them. */
export function holdTimers(ms) {
  const { setTimeout, clearTimeout } = globalThis;
  const held = new Map();
  vi.spyOn(globalThis, 'setTimeout').mockImplementation((task, delay, ...rest) => {
    if (delay !== ms) return setTimeout(task, delay, ...rest);
    const timer = setTimeout(() => {}, 0);
    held.set(timer, task);
    return timer;
  });
  vi.spyOn(globalThis, 'clearTimeout').mockImplementation((timer) => {
    held.delete(timer);
    clearTimeout(timer);
  });
  return () => {
    const tasks = [...held.values()];
    held.clear();
    for (const task of tasks) task();
  };
}
