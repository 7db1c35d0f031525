import { expect, test } from 'vitest';
import { oneAtATime } from './repeat.ts';

test('calls that come during a run share the next, which sees what has changed, even if the first fails', async () => {
  const seen = [];
  let [time, fail] = [1, undefined];
  const run = oneAtATime(async () => {
    seen.push(time);
    if (!fail) await new Promise((_, reject) => (fail = reject));
  });
  const first = run();
  await expect.poll(() => seen).toEqual([1]);
  time = 2;
  const later = [run(), run()];
  fail(new Error('The database is away.'));
  await expect(first).rejects.toThrow('away');
  await Promise.all(later);
  expect(seen).toEqual([1, 2]);
});
