import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

test('a newcomer does not wait for all of a greedy caller, and a failure frees its place', async () => {
  const queue = new FairQueue(1);
  const order = [];
  const run = (key) => queue.run(key, () => Promise.reject(order.push(key)));
  await Promise.allSettled([...'aaaaabc'].map(run));
  expect(order.join('')).toBe('aabcaaa');
});
