import { describe, expect, test } from 'vitest';
import { act, builtIn, InputError, judge, otherSeat, startMatch } from './index.ts';

const rules = builtIn('classic');
const fresh = startMatch({ firstTo: 1 });
const over = act(rules, fresh, { type: 'timeout' }).match;
const move = { type: 'move', seat: 1, round: 1, gesture: 'rock' };
const NOT_SEATS = ['1', 0, 3, -1, 1.5, Number.NaN, true, 1n, null, undefined];

function expectInputError(call, message) {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
}

describe.each([
  ['in play', fresh],
  ['over', over],
])('when the match is %s, act throws', (_, match) => {
  test.each(NOT_SEATS)('for the seat %o', (seat) => {
    expectInputError(() => act(rules, match, { ...move, seat }), 'The seat must be a whole number from 1 to 2');
    expectInputError(() => act(rules, match, { type: 'resign', seat }), 'The seat must be');
  });

  test.each([
    [undefined, 'The action must be an object with a type, but it is missing.'],
    [null, 'The action must be an object with a type, but it is null.'],
    ['timeout', 'The action must be an object with a type, but it is the string "timeout".'],
    [{ ...move, type: undefined }, 'type must be "move", "resign", "remove" or "timeout", but it is missing.'],
    [{ ...move, type: 'play' }, 'type must be "move", "resign", "remove" or "timeout", but it is the string "play".'],
    [{ ...move, round: undefined }, 'round must be a whole number, but it is missing.'],
    [{ ...move, round: '1' }, 'round must be a whole number, but it is the string "1".'],
    [{ ...move, round: Number.NaN }, 'round must be a whole number, but it is NaN.'],
    [{ ...move, gesture: undefined }, 'gesture must be a string, but it is missing.'],
    [{ ...move, gesture: 0 }, 'gesture must be a string, but it is 0.'],
    [{ ...move, gesture: ['rock'] }, 'gesture must be a string, but it is a list.'],
  ])('for the action %j', (action, message) => {
    expectInputError(() => act(rules, match, action), message);
  });
});

test('a well-formed move that does not fit the match is refused, not thrown', () => {
  for (const round of [-1, 0, 2]) expect(act(rules, fresh, { ...move, round }).code).toBe('wrong-round');
  for (const gesture of ['', 'pen']) expect(act(rules, fresh, { ...move, gesture }).code).toBe('unknown-gesture');
});

test('otherSeat takes only a seat', () => {
  expect([otherSeat(1), otherSeat(2)]).toEqual([2, 1]);
  for (const seat of NOT_SEATS) expectInputError(() => otherSeat(seat), 'The seat must be');
});

test.each([undefined, null, 3, { firstTo: '2' }, { firstTo: 2, rounds: 0 }, { firstTo: 2, rounds: '' }])(
  'startMatch throws for %j',
  (format) => {
    expectInputError(() => startMatch(format), 'firstTo or rounds');
  },
);

test('a match keeps only the length from the object that it was started with', () => {
  const settings = { firstTo: 2, rounds: null, token: 'secret' };
  const match = startMatch(settings);
  settings.firstTo = 9;
  expect(match.format).toStrictEqual({ firstTo: 2 });
});

test('judge and builtIn name an argument of the wrong type', () => {
  expectInputError(() => judge('rock'), 'A gesture must be a string, but it is missing.');
  expectInputError(() => judge(1, 2), 'A gesture must be a string, but it is 1.');
  expectInputError(() => judge('rock', 'paper', null), 'The rule set must be');
  expectInputError(() => judge('rock', 'paper', rules.toJSON()), 'the result of defineRules, but it is an object.');
  expectInputError(() => builtIn(), "A rule set's name must be a string, but it is missing.");
});
