import { expect, test, vi } from 'vitest';
import { Sweeper } from './sweeper.ts';

test('after a short pause, deadlines that fell within it wait for one more sweep', async () => {
  let time = 1000;
  const overdue = vi.fn(async () => []);
  const sweeper = new Sweeper({ store: { overdue, failures: 0 }, now: () => time });
  for (time of [1000, 3000, 3250]) await sweeper.sweep();
  expect(overdue.mock.calls.map(([cutoff]) => cutoff)).toEqual([0, 1000, 3000]);
});
