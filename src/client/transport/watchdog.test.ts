import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { isUrgentMatch, Watchdog } from './watchdog.ts';

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

/** What the watchdog does in a silent minute, with the second at which it does it. */
function silentMinute(isUrgent, options = {}, answersPings = false) {
  const log = [];
  const note = (what) => log.push(`${what} ${Date.now() / 1000}`);
  const ping = () => {
    note('ping');
    if (answersPings) setTimeout(() => watchdog.noteSign(), 1000);
  };
  const watchdog = new Watchdog({ isUrgent, ping, replace: () => note('replace') }, options);
  watchdog.noteSign();
  vi.advanceTimersByTime(60_000);
  return log;
}

test('with nothing at stake it sends no ping, and replaces the socket after 45 seconds', () => {
  expect(silentMinute(() => false)).toEqual(['replace 45']);
});

test('with a short clock it pings after 4 seconds, and replaces the socket after 10', () => {
  expect(silentMinute(() => true)).toEqual(['ping 4', 'replace 10']);
});

test('a match that becomes urgent during a silence is noticed', () => {
  expect(silentMinute(() => Date.now() > 21_000)).toEqual(['ping 24', 'replace 30']);
});

test('a socket that answers its pings is kept', () => {
  expect(silentMinute(() => true, {}, true).filter((entry) => entry.startsWith('replace'))).toEqual([]);
});

test('a shorter silenceMs still holds', () => {
  expect(silentMinute(() => true, { silenceMs: 500 })).toEqual(['replace 0.5']);
});

test.each([
  [{ status: 'waiting', origin: 'quick', moveSeconds: 300 }, true],
  [{ status: 'playing', origin: 'quick', moveSeconds: 300 }, false],
  [{ status: 'playing', moveSeconds: 60 }, true],
  [{ status: 'waiting', origin: 'invite', moveSeconds: 60 }, true],
  [{ status: 'finished', moveSeconds: 5 }, false],
  [{ status: 'playing', moveSeconds: 5, you: null }, false],
])('%j is urgent: %s', (match, isUrgent) => {
  expect(isUrgentMatch({ you: { seat: 1 }, ...match })).toBe(isUrgent);
});
