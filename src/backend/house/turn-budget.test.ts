import { expect, onTestFinished, test, vi } from 'vitest';
import { TurnBudget } from './turn-budget.ts';

test('a crowd gets its share of a turn at once, and the rest waits', async () => {
  // The readings are below zero, so that no later test finds a slice of spare time that ends in the future.
  let now = -1e9;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const budget = new TurnBudget();
  let done = 0;
  const work = () => {
    now += 5;
    return ++done;
  };
  const crowd = [1, 2, 3, 4].map(() => budget.run(work));
  expect(done).toBe(2);
  expect(await Promise.all(crowd)).toEqual([1, 2, 3, 4]);

  await new Promise(setImmediate);
  const next = budget.run(work);
  expect([done, await next]).toEqual([5, 5]);
});
