import fc from 'fast-check';
import { expect, test } from 'vitest';
import { act, builtIn, startMatch } from './index.ts';

const rules = builtIn('classic');
const move = (match, seat, gesture, round = match.round) => act(rules, match, { type: 'move', seat, round, gesture });
const play = (match, first, second) => move(move(match, 1, first).match, 2, second).match;

test('first to two ends on rounds 2, 3 and 4 in exactly 18, 216 and 1,458 ways', () => {
  let open = [startMatch({ firstTo: 2 })];
  const ended = [1, 2, 3, 4].map(() => {
    const next = open.flatMap((match) => rules.gestures.flatMap((a) => rules.gestures.map((b) => play(match, a, b))));
    open = next.filter((match) => !match.result);
    return next.length - open.length;
  });
  expect(ended).toEqual([0, 18, 216, 1458]);
});

test('a first move is kept and decides nothing, and the second decides the round', () => {
  const fresh = startMatch({ firstTo: 1 });
  const first = move(fresh, 1, 'Paper');
  expect(first).toStrictEqual({ ok: true, match: { ...fresh, pending: ['paper', null] }, decided: null });
  expect(move(first.match, 2, 'rock')).toStrictEqual({
    ok: true,
    match: { ...fresh, scores: [1, 0], result: { winner: 1, by: 'score' } },
    decided: { round: 1, gestures: ['paper', 'rock'], winner: 1, reason: 'Paper covers rock' },
  });
});

test('drawn rounds count under `rounds`', () => {
  const match = play(play(startMatch({ rounds: 2 }), 'rock', 'rock'), 'paper', 'paper');
  expect(match.result).toEqual({ winner: null, by: 'score' });
});

test('the score decides at round 1,000', () => {
  let match = play(startMatch({ firstTo: 2 }), 'rock', 'paper');
  while (!match.result) match = play(match, 'rock', 'rock');
  expect(match).toMatchObject({ round: 1000, result: { winner: 2, by: 'score' } });
});

test('each refusal has its code', () => {
  const { match } = move(startMatch({ firstTo: 1 }), 1, 'rock');
  expect(move(match, 1, 'paper').code).toBe('already-moved');
  expect(move(match, 2, 'paper', 2).code).toBe('wrong-round');
  expect(move(match, 2, 'pen').code).toBe('unknown-gesture');
  expect(move(move(match, 2, 'paper').match, 1, 'rock').code).toBe('match-over');
});

test('at the deadline the seat that has moved wins, and otherwise nobody does', () => {
  const fresh = startMatch({ firstTo: 2 });
  const timeout = (match) => act(rules, match, { type: 'timeout' }).match.result;
  expect(timeout(move(fresh, 2, 'rock').match)).toEqual({ winner: 2, by: 'timeout' });
  expect(timeout(fresh)).toEqual({ winner: null, by: 'abandonment' });
});

test.each([{ firstTo: 0 }, { rounds: 1.5 }, { rounds: 1001 }, { firstTo: 1, rounds: 1 }, {}])(
  'refuses %j',
  (format) => {
    expect(() => startMatch(format)).toThrow('firstTo or rounds');
  },
);

test('whatever is sent, the score counts the decided rounds and no earlier state changes', () => {
  const moves = fc.tuple(fc.constantFrom(1, 2), fc.constantFrom(...rules.gestures), fc.integer({ min: 1, max: 4 }));
  fc.assert(
    fc.property(fc.array(moves, { maxLength: 80, size: 'max' }), (list) => {
      let match = startMatch({ firstTo: 3 });
      const winners = [];
      for (const [seat, gesture, round] of list) {
        // Any change to a frozen state would throw.
        for (const part of [match, ...Object.values(match)]) Object.freeze(part);
        const step = move(match, seat, gesture, round);
        if (step.ok) match = step.match;
        if (step.decided) expect(winners.push(step.decided.winner)).toBe(step.decided.round);
      }
      expect(match.scores).toEqual([1, 2].map((seat) => winners.filter((winner) => winner === seat).length));
    }),
  );
});
