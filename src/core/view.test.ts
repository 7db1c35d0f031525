import fc from 'fast-check';
import { expect, test } from 'vitest';
import { act, builtIn, InputError, otherSeat, startMatch, viewFor } from './index.ts';

const rules = builtIn('lizard-spock');
const move = (match, seat, gesture) => act(rules, match, { type: 'move', seat, round: match.round, gesture }).match;
const waiting = move(startMatch({ firstTo: 2 }), 2, 'spock');

test('a seat sees its own gesture, and the others see only that it has moved', () => {
  const open = { format: { firstTo: 2 }, round: 1, scores: [0, 0], moved: [false, true], result: null };
  expect(viewFor(waiting, 2)).toStrictEqual({ ...open, pending: [null, 'spock'] });
  for (const seat of [1, null, undefined]) {
    expect(viewFor(waiting, seat)).toStrictEqual({ ...open, pending: [null, null] });
  }
});

test('a view shows the round, the scores and the result', () => {
  const { match } = act(rules, move(waiting, 1, 'paper'), { type: 'resign', seat: 1 });
  expect(viewFor(match)).toMatchObject({ round: 2, scores: [1, 0], result: { winner: 2, by: 'resignation' } });
});

test('a view is the same whichever gesture another seat has pending, before the end and after it', () => {
  const gestures = fc.constantFrom(...rules.gestures);
  const cases = fc.record({
    history: fc.array(fc.tuple(gestures, gestures), { maxLength: 9 }),
    mover: fc.constantFrom(1, 2),
    secrets: fc.uniqueArray(gestures, { minLength: 2, maxLength: 2 }),
    ending: fc.constantFrom(null, { type: 'timeout' }, { type: 'resign', seat: 1 }, { type: 'resign', seat: 2 }),
  });
  fc.assert(
    fc.property(cases, ({ history, mover, secrets, ending }) => {
      let before = startMatch({ rounds: 10 });
      for (const [first, second] of history) before = move(move(before, 1, first), 2, second);
      const [one, another] = secrets.map((secret) => {
        const match = move(before, mover, secret);
        return ending ? act(rules, match, ending).match : match;
      });
      for (const viewer of [otherSeat(mover), null]) {
        expect(viewFor(one, viewer)).toStrictEqual(viewFor(another, viewer));
      }
      expect(viewFor(one, mover).pending[mover - 1]).toBe(secrets[0]);
    }),
  );
});

test('a field that a program has added to its match is not shown', () => {
  expect(viewFor({ ...waiting, salt: 'secret' }, 1)).toStrictEqual(viewFor(waiting, 1));
});

test('changing a view leaves the match alone', () => {
  const { match } = act(rules, waiting, { type: 'timeout' });
  const before = structuredClone(match);
  const view = viewFor(match, 2);
  view.format.firstTo = 9;
  view.scores[0] = 9;
  view.pending[1] = 'rock';
  view.result.winner = 1;
  expect(match).toEqual(before);
});

test.each(['1', '', 0, 3, 1.5, Number.NaN, false])('%o is neither a seat nor a watcher', (seat) => {
  expect(() => viewFor(waiting, seat)).toThrow(InputError);
});
