import fc from 'fast-check';
import { expect, test } from 'vitest';
import { act, builtIn, defineRules, judge, judgeGroup, seeded, startMatch, viewFor } from './index.ts';

const classic = builtIn('classic');
const NAMES = { r: 'rock', p: 'paper', s: 'scissors' };

/** Plays a letter for each seat. A dot stands for a seat that does not move, and "!" for the deadline. */
function play(match, letters) {
  let step = { match };
  for (const [at, letter] of [...letters].entries()) {
    const move = { type: 'move', seat: at + 1, round: match.round, gesture: NAMES[letter] };
    if (letter !== '.') step = act(classic, step.match, letter === '!' ? { type: 'timeout' } : move);
  }
  return step;
}
const resign = (match, seat) => act(classic, match, { type: 'resign', seat });

const ROUND = fc
  .constantFrom('classic', 'well', 'lizard-spock', 'rps-15')
  .map(builtIn)
  .chain((rules) =>
    fc.tuple(fc.constant(rules), fc.array(fc.constantFrom(...rules.gestures), { minLength: 2, maxLength: 32 })),
  );

test('a round is judged by nets, and explained', () => {
  expect(judgeGroup(['rock', 'Rock', '✋'])).toEqual({
    nets: [-1, -1, 2],
    best: [3],
    worst: [1, 2],
    reason: 'Paper covers rock',
  });
  expect(judgeGroup(['rock', 'paper', 'scissors'])).toMatchObject({ nets: [0, 0, 0], best: [], worst: [] });
  expect(judgeGroup(['rock', 'rock', 'paper', 'scissors']).reason).toBe(
    'Paper does best, winning 2 and losing 1; scissors does worst, winning 1 and losing 2',
  );
  expect(judgeGroup([...'rrrpps'].map((letter) => NAMES[letter])).reason).toBe(
    'Paper does best, winning 3 and losing 1; rock and scissors do worst, losing 1 more than they win',
  );
});

test('a reason says when all are level, and names at most three gestures that are', () => {
  expect(judgeGroup(['rock', 'paper', 'scissors']).reason).toBe('Draw: every gesture wins as often as it loses');
  const gestures = [...'abcdz'];
  const wins = [...'abcd'].map((winner) => ({ winner, loser: 'z', reason: 'It wins' }));
  const reasonFor = (shown) => judgeGroup([...shown], defineRules({ name: 'x', gestures, wins })).reason;
  expect(reasonFor('abcz')).toMatch(/^A, b and c do best, winning 1 more than they lose;/);
  expect(reasonFor('abcdz')).toMatch(/^A, b and 2 others do best/);
});

test('whoever alone has moved wins the round', () => {
  const { decided } = play(startMatch({ pick: 'winner', seats: 3 }), '.r.!');
  expect(decided).toMatchObject({ winner: 2, reason: 'Nobody else moved' });
});

test('a resignation that ends the match decides no round, though the seat that is left has moved', () => {
  const { match } = play(startMatch({ pick: 'winner', seats: 2 }), 'r.');
  expect(resign(match, 2)).toMatchObject({ decided: null, match: { result: { winner: 1, by: 'resignation' } } });
});

test.each([[['rock']], [['rock', null]], ['rock'], [['rock', 'pen']], [Array(2)]])(
  '%j cannot be judged',
  (gestures) => {
    expect(() => judgeGroup(gestures)).toThrow(expect.objectContaining({ name: 'InputError' }));
  },
);

test('more gestures can be judged than would fit on the stack as arguments', () => {
  const { nets, best } = judgeGroup([...Array(199_999).fill('rock'), 'paper']);
  expect([nets[0], best]).toEqual([-1, [200_000]]);
});

test('a net is the sum of the pairs, and the order of the seats changes nothing', () => {
  const points = { win: 1, draw: 0, lose: -1 };
  const shuffled = ROUND.chain(([rules, gestures]) =>
    fc.tuple(
      fc.constant(rules),
      fc.constant(gestures),
      fc.shuffledSubarray([...gestures.keys()], { minLength: gestures.length }),
    ),
  );
  fc.assert(
    fc.property(shuffled, fc.constantFrom('winner', 'loser'), ([rules, gestures, order], pick) => {
      const { nets, reason } = judgeGroup(gestures, rules);
      expect(nets).toEqual(
        gestures.map((own) => gestures.reduce((sum, other) => sum + points[judge(own, other, rules).outcome], 0)),
      );
      const reordered = (items) => order.map((at) => items[at]);
      expect(judgeGroup(reordered(gestures), rules)).toMatchObject({ nets: reordered(nets), reason });

      const outAfter = (played) =>
        played.reduce(
          (match, gesture, at) => act(rules, match, { type: 'move', seat: at + 1, round: 1, gesture }).match,
          startMatch({ pick, seats: played.length }),
        ).out;
      expect(outAfter(reordered(gestures))).toEqual(reordered(outAfter(gestures)));
    }),
  );
});

test('a group of two that picks a winner agrees with judge', () => {
  fc.assert(
    fc.property(ROUND, ([rules, [first, second]]) => {
      const move = (match, seat, gesture) => act(rules, match, { type: 'move', seat, round: 1, gesture });
      const { match, decided } = move(move(startMatch({ pick: 'winner', seats: 2 }), 1, first).match, 2, second);
      const { outcome, reason } = judge(first, second, rules);
      const winner = { win: 1, lose: 2, draw: null }[outcome];
      expect([decided.winner, match.result?.winner ?? null, decided.reason]).toEqual([winner, winner, reason]);
    }),
  );
});

test.each([
  ['winner', ['rrpp', '..ss', '..rs'], [1, 1, null, 3], { winner: 3, loser: null, by: 'score' }],
  ['loser', ['rrpp', 'ps..'], [null, 2, 1, 1], { winner: null, loser: 1, by: 'score' }],
  ['winner', ['rr..!'], [null, null, 1, 1], null],
  ['winner', ['.s..!'], [1, null, 1, 1], { winner: 2, loser: null, by: 'timeout' }],
  ['winner', ['rr..!', 'rp'], [2, null, 1, 1], { winner: 2, loser: null, by: 'score' }],
  ['loser', ['rp..!'], [1, 1, null, null], null],
  ['loser', ['rps.!'], [1, 1, 1, null], { winner: null, loser: 4, by: 'timeout' }],
  ['loser', ['rp..!', '....!'], [1, 1, null, null], { winner: null, loser: null, by: 'abandonment' }],
])('to pick a %s, %j leaves %j out', (pick, rounds, out, result) => {
  const match = rounds.reduce((before, letters) => play(before, letters).match, startMatch({ pick, seats: 4 }));
  expect(match).toMatchObject({ out, result, scores: [0, 0, 0, 0] });
});

test('a round has null for those who did not play, and a seat that is out cannot move or resign', () => {
  const { match, decided } = play(startMatch({ pick: 'winner', seats: 4 }), 'ppr.!');
  expect(decided).toMatchObject({ gestures: ['paper', 'paper', 'rock', null], nets: [1, 1, -2, null], winner: null });
  expect(play(match, '..r').code).toBe('already-out');
  expect(resign(match, 3).match).toBe(match);
});

test("a resignation hides its seat's gesture, and may decide the round or the match", () => {
  const waiting = play(startMatch({ pick: 'winner', seats: 4 }), 'spp.').match;
  const { match, decided } = resign(resign(waiting, 1).match, 4);
  expect(decided.gestures).toEqual([null, 'paper', 'paper', null]);
  expect(resign(match, 2).match.result).toEqual({ winner: 3, loser: null, by: 'resignation' });
  expect(resign(startMatch({ pick: 'loser', seats: 3 }), 2).match.result).toEqual({
    winner: null,
    loser: 2,
    by: 'resignation',
  });
});

const remove = (match, seat) => act(classic, match, { type: 'remove', seat });

test.each([
  ['winner', 'rp..!', ['score', null, 'timeout', 'timeout']],
  ['loser', 'rp..!', ['score', 'score', null, null]],
  ['loser', 'rrrp', [null, null, null, 'score']],
])('to pick a %s, %j gives the reasons %j', (pick, letters, outBy) => {
  expect(play(startMatch({ pick, seats: 4 }), letters).match.outBy).toEqual(outBy);
});

test.each(['winner', 'loser'])('a removed seat is never the %s, and the one seat that is left is', (pick) => {
  const waiting = play(startMatch({ pick, seats: 4 }), 'spp.').match;
  const { match, decided } = remove(remove(waiting, 1).match, 4);
  expect(decided.gestures).toEqual([null, 'paper', 'paper', null]);
  expect(remove(match, 4).match).toBe(match);
  expect(remove(match, 2).match).toMatchObject({
    out: [1, 2, null, 1],
    outBy: ['removal', 'removal', null, 'removal'],
    result: { [pick]: 3, by: 'resignation' },
  });
});

/** What can happen in a game. `at` chooses among the seats that are in, and `letters` are dealt to them in turn. */
const TURN = fc.record({
  type: fc.constantFrom('moves', 'moves', 'moves', 'timeout', 'remove', 'remove', 'resign'),
  at: fc.nat(255),
  letters: fc.string({ unit: fc.constantFrom(...'rrppss.'), minLength: 1, maxLength: 7 }),
});
const GAME = fc.record({
  pick: fc.constantFrom('winner', 'loser'),
  seats: fc.constantFrom(2, 3, 4, 5, 9, 33, 256),
  turns: fc.array(TURN, { minLength: 4, maxLength: 16 }),
});

/** Each step of a game that was allowed, with its action and the state before it. */
function* stepsOf({ pick, seats, turns }) {
  let before = startMatch({ pick, seats });
  for (const { type, at, letters } of turns) {
    const { round, out } = before;
    const stillIn = out.flatMap((wentOut, index) => (wentOut ? [] : index + 1));
    const moves = stillIn.map((seat, n) => ({
      type: 'move',
      seat,
      round,
      gesture: NAMES[letters[n % letters.length]],
    }));
    const actions =
      type === 'moves' ? moves.filter(({ gesture }) => gesture) : [{ type, seat: stillIn[at % stillIn.length] }];
    for (const action of actions) {
      const step = act(classic, before, action);
      if (!step.ok) continue;
      yield { before, action, ...step };
      before = step.match;
    }
  }
}

function expectedOutBy({ action, decided, match }, at) {
  const isOwnAction = action.seat === at + 1;
  if (isOwnAction && action.type === 'remove') return 'removal';
  if (isOwnAction && action.type === 'resign') return 'resignation';
  return match.format.pick === 'winner' && decided.gestures[at] === null ? 'timeout' : 'score';
}

test('a seat goes out once, for the reason that it is given, and is then neither shown nor picked', () => {
  fc.assert(
    fc.property(GAME, (game) => {
      for (const step of stepsOf(game)) {
        const { before, action, match, decided } = step;
        if (action.type === 'move' && !decided) continue;
        const hasGoneOut = (at) => before.out[at] === null && match.out[at] !== null;
        const reasons = match.out.map((_, at) => (hasGoneOut(at) ? expectedOutBy(step, at) : before.outBy?.[at]));
        expect(match.out).toEqual(before.out.map((round, at) => (hasGoneOut(at) ? before.round : round)));
        expect(match.outBy ?? reasons.map(() => null)).toEqual(reasons.map((why) => why ?? null));

        const removed = [...reasons.keys()].filter((at) => reasons[at] === 'removal');
        expect(removed.filter((at) => match.pending[at] || decided?.gestures[at])).toEqual([]);
        if (action.type === 'remove') expect(removed).toContain(action.seat - 1);
        const stillIn = match.out.flatMap((round, at) => (round ? [] : at + 1));
        expect(match.result?.[game.pick] ?? null).toBe(stillIn.length === 1 ? stillIn[0] : null);
      }
    }),
  );
});

test('a state that release 0.3.0 saved is shown and played on, with no reason for the seats that were out', () => {
  const saved = {
    format: { pick: 'winner', seats: 5 },
    round: 2,
    scores: [0, 0, 0, 0, 0],
    pending: [null, 'rock', null, null, null],
    out: [1, null, null, null, null],
    result: null,
  };
  expect(viewFor(saved, 2)).toStrictEqual({ ...saved, moved: [false, true, false, false, false] });
  expect(play(saved, 'r').code).toBe('already-out');
  expect(remove(saved, 1).match).toBe(saved);
  expect(viewFor(play(remove(saved, 5).match, '..p.!').match)).toMatchObject({
    out: [1, 2, null, 2, 2],
    outBy: [null, 'score', null, 'timeout', 'removal'],
    result: { winner: 3 },
  });
});

test('nobody is picked after round 1,000', () => {
  let match = startMatch({ pick: 'loser', seats: 3 });
  while (!match.result) match = play(match, 'rps').match;
  expect(match).toMatchObject({ round: 1000, result: { winner: null, loser: null, by: 'score' } });
});

test('a seat that is out sees who has moved, and no gesture', () => {
  const { match } = play(play(startMatch({ pick: 'winner', seats: 3 }), 'rpp').match, '.s.');
  expect(viewFor(match, 1)).toMatchObject({
    pending: [null, null, null],
    moved: [false, true, false],
    out: [1, null, null],
  });
  expect(viewFor(match, 2).pending).toEqual([null, 'scissors', null]);
});

test.each([
  [10, 2.8],
  [32, 4],
])('%i people need about %f rounds', (seats, rounds) => {
  const random = seeded(1);
  const lengths = Array.from({ length: 1000 }, () => {
    let match = startMatch({ pick: 'winner', seats });
    while (!match.result)
      match = play(
        match,
        match.out.map((out) => (out ? '.' : 'rps'[random.int(3)])),
      ).match;
    return match.round;
  });
  expect(Math.abs(lengths.reduce((a, b) => a + b) / 1000 - rounds)).toBeLessThan(0.2);
});

test.each([
  { seats: 1 },
  { seats: 257 },
  { seats: '3' },
  { seats: 3, pick: 'both' },
  { seats: 3, firstTo: 1 },
  { seats: 3, rounds: 1 },
])('refuses %j', (format) => {
  expect(() => startMatch({ pick: 'winner', ...format })).toThrow(expect.objectContaining({ name: 'InputError' }));
});
