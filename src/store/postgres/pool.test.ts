import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { TIMEOUT_MS } from './connection.ts';
import { inTime } from './pool.ts';

test('an answer that came while the process stood still is in time, and one that has not come is not', async () => {
  const { port1: database, port2: node } = new MessageChannel();
  onTestFinished(() => node.close());
  // A process that wakes runs its timers before it reads anything, so the rest of this must run from a timer too.
  await sleep(0);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const outcomes = Promise.allSettled([inTime(once(node, 'message')), inTime(new Promise(() => {}))]);
  database.postMessage('rows');
  vi.advanceTimersByTime(TIMEOUT_MS);
  expect(await outcomes).toMatchObject([{ value: ['rows'] }, { status: 'rejected' }]);
});
