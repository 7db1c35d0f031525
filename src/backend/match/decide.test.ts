import fc from 'fast-check';
import { expect, test } from 'vitest';
import { committedStates, join as joinOf } from '../../../test/support/states.ts';
import { builtIn } from '../../core/index.ts';
import { noteActivity } from './absences.ts';
import { decide } from './decide.ts';
import { assertValidChange } from './invariants.ts';
import { createMatch } from './seating.ts';

const rules = builtIn('classic');
const settings = { rules: 'classic', rulesId: 'r', format: { firstTo: 2 }, moveSeconds: 10, rated: false };
const waiting = (origin = { kind: 'invite', code: 'C' }) =>
  createMatch({ id: 'm', createdAt: 0, owner: 'a', origin, settings, waitMs: 30_000 }, 0).match;
const join = { type: 'join', player: 'b' };
const move = (player, round, gesture, houseMove) => ({ type: 'move', player, round, gesture, houseMove });
const expire = (cutoff) => ({
  type: 'check-clocks',
  cutoff,
  rule: (match) => (match.deadline !== null && match.deadline <= cutoff ? 'enforce' : 'wait'),
});

/** The last command's decision, or the code of the first refusal. */
function run(commands, match = waiting(), now = 0) {
  try {
    return commands.reduce(({ match }, command) => decide(match, command, now, rules), { match });
  } catch (error) {
    if (!error.code) throw error;
    return error.code;
  }
}

const round = (n) => [move('a', n, 'rock'), move('b', n, 'scissors')];

test.each([
  [[join], ['seated']],
  [[join, move('a', 1, 'rock')], ['moved']],
  [[join, ...round(1)], ['moved']],
  [
    [join, ...round(1), ...round(2)],
    ['moved', 'finished'],
  ],
  [[join, { type: 'resign', player: 'b' }], ['finished']],
  [[join, expire(10_000)], ['finished']],
  [[{ type: 'cancel', player: 'a' }], ['finished']],
])('events of %j', (commands, types) => {
  expect(run(commands).events.map(({ type }) => type)).toEqual(types);
});

test.each([
  [[move('a', 1, 'rock')], 'not-started'],
  [[join, { type: 'join', player: 'c' }], 'match-full'],
  [[{ type: 'cancel', player: 'a' }, join], 'match-over'],
  [[join, { type: 'cancel', player: 'a' }], 'already-started'],
  [[join, move('c', 1, 'rock')], 'not-a-player'],
  [[join, move('a', 2, 'rock')], 'wrong-round'],
  [[join, move('a', 1, 'well')], 'unknown-gesture'],
  [[join, move('a', 1, 'rock'), move('a', 1, 'paper')], 'already-moved'],
])('%j is refused as %s', (commands, code) => {
  expect(run(commands)).toBe(code);
});

test("a house bot's round is decided only along with its next move", () => {
  const { match } = run([{ type: 'seat-bot', bot: 'copy', houseMove: { gesture: 'paper', salt: 'one' } }]);
  expect(run([move('a', 1, 'rock')], match)).toEqual({ match, events: [], needsHouseMove: true });
  expect(run([move('a', 1, 'rock', { gesture: 'rock', salt: 'two' })], match).match).toMatchObject({
    last: { winner: 2, salt: 'one' },
    seal: { salt: 'two' },
    state: { pending: [null, 'rock'] },
  });
});

test("a sign from a queued match's owner puts off its end, and no watcher's does", () => {
  const queued = waiting({ kind: 'quick', queue: 'q' });
  expect(noteActivity(queued, 'a', 5000)).toMatchObject({ deadline: 35_000, version: 1 });
  expect(noteActivity(queued, 'b', 5000)).toBe(queued);
});

test('whatever is sent: the input is left alone, a repeat changes nothing, and a match finishes once', () => {
  const player = fc.constantFrom('a', 'b', 'c');
  const command = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.tuple(player, fc.nat(3), fc.constantFrom('rock', 'paper')).map((parts) => move(...parts)),
    },
    fc.record({ type: fc.constantFrom('join', 'join', 'join', 'resign', 'cancel', 'read'), player }),
    fc.nat(12_000).map(expire),
  );
  const check = (commands) => {
    let [match, finishes] = [waiting(), 0];
    for (const command of commands) {
      const before = structuredClone(match);
      const decision = run([command], match);
      expect(match).toEqual(before);
      if (typeof decision === 'string') continue;
      expect(run([command], decision.match)).toEqual({ match: decision.match, events: [] });
      expect(decision.match.version).toBeGreaterThanOrEqual(match.version);
      assertValidChange(match, decision.match);
      finishes += decision.events.filter(({ type }) => type === 'finished').length;
      ({ match } = decision);
    }
    expect(finishes).toBe(Number(match.status === 'finished'));
  };
  fc.assert(fc.property(fc.array(command, { size: 'medium' }), check));
});

test.each([
  [-1, 'abandonment'],
  [1, 'timeout'],
])('an owner last seen %i ms after the start loses round 1 by %s, even once it has been extended', (lastSeenAt, by) => {
  const extend = { type: 'check-clocks', cutoff: 50_000, rule: () => 'extend' };
  const leave = { type: 'start-absence', absent: 'a', lastSeenAt };
  expect(run([join, move('b', 1, 'rock'), extend, leave, expire(60_000)]).match.state.result.by).toBe(by);
});

test('a ban does nothing to a match that its player has left, or that has ended', () => {
  const evict = { type: 'evict', evicted: 'b' };
  const group = { pick: 'winner', seats: 3 };
  const left = committedStates([joinOf('b'), { type: 'cancel', player: 'b' }, joinOf('c'), joinOf('d'), evict], {
    format: group,
  });
  const ended = committedStates([joinOf('b'), { type: 'resign', player: 'a' }, evict]);
  for (const states of [left, ended]) expect(states.at(-1).match).toBe(states.at(-2).match);
});
