import { expect, test } from 'vitest';
import { committedStates, join, move, resign } from '../../../test/support/states.ts';

const viewAfter = (actions, format) => committedStates(actions, { format }).at(-1).view;
const [B, ROCK, PAPER] = [join('b'), move('a', 1, 'rock'), move('a', 1, 'paper')];
const ANSWER = move('b', 1, 'rock');

test.each([
  ['the same state', [B, ROCK], [B, ROCK], true],
  ['the round decided', [B, ROCK], [B, ROCK, ANSWER], true],
  ['two rounds on', [B, ROCK], [B, ROCK, ANSWER, move('a', 2, 'paper'), move('b', 2, 'paper')], true],
  ['an end in mid-round', [B, ROCK], [B, ROCK, resign('b')], true],
  ['an earlier version', [B, ROCK], [B], false],
  ['the same version, with the other move', [B, ROCK], [B, ANSWER], false],
  ['the same version, ended', [B, ROCK], [B, resign('a')], false],
  ['the round decided by another gesture', [B, ROCK], [B, PAPER, ANSWER], false],
  ['the same version, a round earlier', [B, ROCK, ANSWER], [B, ROCK, resign('b')], false],
])('whether a state can follow another with no commit lost: %s', (_, before, after, expected) => {
  expect(viewAfter(after).canFollow(viewAfter(before))).toBe(expected);
});

test('in a group, a gesture may go with a player who resigns, and with nobody else', () => {
  const group = { pick: 'winner', seats: 4 };
  const full = ['b', 'c', 'd'].map(join);
  const before = viewAfter([...full, ROCK], group);
  expect(viewAfter([...full, ROCK, resign('a')], group).canFollow(before)).toBe(true);
  expect(viewAfter([...full, ANSWER, resign('c')], group).canFollow(before)).toBe(false);
});

test('a match is open only to its players, and only until it ends', () => {
  const [playing, over] = [viewAfter([B]), viewAfter([B, resign('a')])];
  expect([playing.isOpenTo('b'), playing.isOpenTo('c'), over.isOpenTo('b')]).toEqual([true, false, false]);
});
