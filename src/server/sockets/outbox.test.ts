// A link that is slow on purpose. A real one on loopback takes megabytes before it falls behind.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Outbox } from './outbox.ts';

const FRAME_BYTES = 20 * 1024;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function slowLink() {
  const callbacks = [];
  const link = {
    OPEN: 1,
    readyState: 1,
    bufferedAmount: 0,
    sent: [],
    send(bytes, _, onSent) {
      link.sent.push(`${bytes}`.trim());
      link.bufferedAmount += bytes.length;
      if (onSent) callbacks.push(onSent);
    },
    drain() {
      link.bufferedAmount = 0;
      for (const onSent of callbacks.splice(0)) onSent();
    },
    terminate() {
      link.readyState = 3;
      link.drain();
    },
  };
  const outbox = new Outbox(link, { frameFor: ({ id, version }) => `${id}${version}`.padEnd(FRAME_BYTES) });
  const tell = (ids, version = 1) => {
    for (const id of ids) outbox.addNews({ id, version });
    return vi.advanceTimersByTimeAsync(0);
  };
  return { link, outbox, tell };
}

test('news waits for the link, and skips to the newest view of each match', async () => {
  const { link, tell } = slowLink();
  await tell('abcde');
  expect(link.sent).toEqual(['a1', 'b1', 'c1']);
  await tell('ad', 2);
  link.drain();
  link.drain();
  await vi.advanceTimersByTimeAsync(60_000);
  expect([link.sent.slice(3), link.readyState]).toEqual([['d2', 'e1', 'a2'], link.OPEN]);
});

test('a link that takes nothing for ten seconds is dropped, and gets no more', async () => {
  const { link, outbox, tell } = slowLink();
  await tell('abcde');
  const greeting = outbox.untilNewsIsSent();
  await vi.advanceTimersByTimeAsync(9999);
  expect(link.readyState).toBe(link.OPEN);
  await vi.advanceTimersByTimeAsync(1);
  await greeting;
  expect([link.sent.length, link.readyState]).toEqual([3, 3]);
});

test('a greeting is over once its own news has gone, whatever has come since', async () => {
  const { link, outbox, tell } = slowLink();
  await tell('abcdefg');
  const isOver = vi.fn();
  outbox.untilNewsIsSent().then(isOver);
  await tell('hijklmno');
  const states = [];
  for (const _ of [1, 2]) {
    link.drain();
    await vi.advanceTimersByTimeAsync(0);
    states.push([link.sent.at(-1), isOver.mock.calls.length]);
  }
  expect(states).toEqual([
    ['f1', 0],
    ['i1', 1],
  ]);
});

test('an answer stands in for the news of its match, gathered or not', async () => {
  const { link, outbox } = slowLink();
  outbox.addNews({ id: 'a', version: 1 });
  for (const id of 'bc') outbox.gatherNews({ id, version: 1 }, 200);
  for (const id of 'ab') outbox.dropNews(id);
  await vi.advanceTimersByTimeAsync(200);
  expect(link.sent).toEqual(['c1']);
});
