import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { JobQueue } from './job-queue.ts';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setImmediate', 'performance'] }));
afterEach(() => void vi.useRealTimers().restoreAllMocks());

const job = (match, options = {}) => ({ command: { type: 'read', match }, options, racesLost: 0, reject: vi.fn() });

/** The matches of the next batch, and how long it took to come. */
async function nextBatch(queue, meanwhile = () => {}) {
  const beganAt = performance.now();
  const batch = queue
    .takeBatch()
    .then((jobs) => [jobs.map(({ command }) => command.match), performance.now() - beganAt]);
  meanwhile();
  await vi.runAllTimersAsync();
  return batch;
}

/** A queue that has just answered a command about each of these matches. */
function busyQueue(...matches) {
  const queue = new JobQueue(() => {});
  queue.noteCommit({ tookMs: 1, commandsAnswered: matches.length, subjects: new Set(matches) });
  return queue;
}

test('on a busy node commands wait out the gap together, unless all who were answered have sent again', async () => {
  for (const [senders, ms] of [
    [['a', 'x'], 10],
    [['a', 'b', 'c'], 0],
  ]) {
    const queue = busyQueue('a', 'b', 'c');
    expect(await nextBatch(queue, () => senders.map((match) => queue.add(job(match))))).toEqual([senders, ms]);
  }
});

test('a read that follows a hint cuts into the gap, and takes along only commands that are due', async () => {
  const queue = busyQueue('a', 'b', 'c');
  const add = (...jobs) => jobs.map((one) => queue.add(one));
  add(job('x'));
  expect(await nextBatch(queue, () => add(job('hinted', { followsHint: true })))).toEqual([['hinted'], 2]);
  vi.advanceTimersByTime(22);
  add(job('hinted', { followsHint: true }));
  expect([await nextBatch(queue), queue.isEmpty]).toEqual([[['hinted', 'x'], 0], true]);
});

test('a batch that is full waits for nothing, and holds at most 1,000 commands', async () => {
  for (const count of [1000, 1001]) {
    const queue = busyQueue('a', 'b', 'c');
    for (let at = 0; at < count; at++) queue.add(job('x'));
    const [matches, ms] = await nextBatch(queue);
    expect([matches.length, ms, queue.isEmpty]).toEqual([1000, 0, count === 1000]);
  }
});

test.each([
  [0, [0, 0, 4, 8, 16, 32, 64, 125, 125]],
  [1, [0, 0, 8, 16, 32, 64, 128, 250, 250]],
])('a command that keeps losing races backs off (by chance %i), and is refused after 8 seconds', (chance, expected) => {
  vi.spyOn(Math, 'random').mockReturnValue(chance);
  const [queue, loser] = [new JobQueue(() => {}), job('locked')];
  const waits = [];
  while (loser.reject.mock.calls.length === 0) {
    const lostAt = performance.now();
    if (!queue.retry([loser])) vi.runAllTimers();
    queue.takeAll();
    waits.push(performance.now() - lostAt);
  }
  expect([waits.slice(0, 9), Math.floor(performance.now() / 1000)]).toEqual([expected, 8]);
});

test('one with a limit of two tries gets exactly those, and one that is backing off is refused at the end', () => {
  const [queue, limited, patient] = [new JobQueue(() => {}), job('a', { mostTries: 2 }), job('b')];
  const refusals = () => [limited, patient].map(({ reject }) => reject.mock.calls.map(([{ code }]) => code));
  queue.retry([limited, patient]);
  expect(refusals()).toEqual([[], []]);
  queue.retry(queue.takeAll());
  queue.retry(queue.takeAll());
  expect(refusals()).toEqual([['unavailable'], []]);
  queue.refuseRetries();
  expect([refusals(), vi.getTimerCount()]).toEqual([[['unavailable'], ['unavailable']], 0]);
});

test('the look-up of an invite goes early with such a read, and on a quiet node that waits for nothing', async () => {
  const lookUp = { command: { type: 'find-invite', code: 'ABCD2345' }, options: {} };
  const hinted = job('hinted', { followsHint: true });
  const busy = busyQueue('a', 'b', 'c');
  for (const one of [job('x'), lookUp, hinted]) busy.add(one);
  const batch = busy.takeBatch();
  await vi.runAllTimersAsync();
  expect([await batch, busy.takeAll().map(({ command }) => command.match)]).toEqual([[hinted, lookUp], ['x']]);

  const quiet = new JobQueue(() => {});
  expect(await nextBatch(quiet, () => quiet.add(hinted))).toEqual([['hinted'], 0]);
});
