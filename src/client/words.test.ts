import { expect, test } from 'vitest';
import { ThrowdownError } from './index.ts';
import { opponentOf, ratingNews, refusalOf, secondsLeft } from './words.ts';

test.each([
  [{ seat: 1 }, 'second'],
  [{ seat: 2 }, 'first'],
  [null, 'second'],
])('the opponent of %j is the %s seat', (you, opponent) => {
  expect(opponentOf({ seats: ['first', 'second'], you })).toBe(opponent);
});

test("the seconds left go by the server's clock and the view's age, and are rounded up", () => {
  const match = { serverTime: '2001-01-01T00:00:00.000Z', deadline: '2001-01-01T00:00:30.000Z' };
  expect([0, 999, 1000, 30_000].map((ageMs) => secondsLeft(match, ageMs))).toEqual([30, 30, 29, 0]);
  expect(secondsLeft({ ...match, deadline: null }, 0)).toBeNaN();
});

const human = (ratingChange = null) => ({ kind: 'player', ratingChange });

test.each([
  [{ seats: [human(11.6), human(-9)] }, 'Your rating: +12.'],
  [{ seats: [human(11.6), human(-9)], you: { seat: 2 } }, 'Your rating: -9.'],
  [{ seats: [human(0), human(0)] }, 'Your rating: +0.'],
  [{ seats: [human(), { kind: 'bot' }], rated: false }, 'A match against a bot is not rated.'],
  [{ origin: 'rematch', rated: false }, 'A rematch is not rated.'],
  [{ origin: 'invite', rated: false }, 'Not rated: only standard quick matches are.'],
  [{ result: { by: 'abandonment' } }, 'No rating changes when a match is abandoned.'],
  [{ last: null }, 'No rating changes, since no round was played.'],
  [{ result: { by: 'cancellation' }, last: null }, ''],
  [{ you: null, seats: [human(5), human(-5)] }, ''],
  [{}, ''],
])('a finished quick match with %j has the news %j', (more, news) => {
  const match = { you: { seat: 1 }, seats: [human(), human()], pick: null, rated: true, origin: 'quick' };
  expect(ratingNews({ ...match, result: { by: 'score' }, last: { round: 1 }, ...more })).toBe(news);
});

test.each([
  [{ code: 'banned' }, 'You are banned from this server.'],
  [{ code: 'match-over', cancelled: 'expired' }, 'That invite has expired.'],
  [{ code: 'match-over', cancelled: null }, "The server's own words."],
])('the refusal %j is told as %j', (problem, words) => {
  expect(refusalOf(ThrowdownError.from({ ...problem, detail: "The server's own words." }))).toBe(words);
});
