import { expect, test } from 'vitest';
import { act, builtIn, MAX_ROUNDS, startMatch } from '../core/index.ts';
import {
  explainRound,
  fateOf,
  groupEnding,
  groupHeadline,
  isGroup,
  isViewerOut,
  pilesIn,
  resignationNote,
  seatsIn,
  seatsLeaving,
  seatsMoved,
  whyViewerIsOut,
} from './group-words.ts';
import { VOIDED } from './words.ts';

const RULES = builtIn('lizard-spock');
const GESTURES = { r: 'rock', p: 'paper', s: 'scissors', l: 'lizard', k: 'spock' };
const NAMES = ['ann', 'bea', 'cy', 'di', 'ed'];

function actionOf(letter, seat, round) {
  if (letter === '!') return { type: 'timeout' };
  if (letter === '-') return { type: 'remove', seat };
  return letter === 'x' ? { type: 'resign', seat } : { type: 'move', seat, round, gesture: GESTURES[letter] };
}

/**
 * What seat 1 sees of a group that the engine has played. Each word is a round, with a letter for each seat: a gesture,
 * "x" to resign, "-" to be removed, or a dot for nothing. A "!" at its end is the deadline.
 */
function played(pick, script) {
  const rounds = script.split(' ');
  let state = startMatch({ pick, seats: rounds[0].replace('!', '').length });
  let last = null;
  for (const letters of rounds) {
    for (const [at, letter] of [...letters].entries()) {
      if (letter === '.') continue;
      const step = act(RULES, state, actionOf(letter, at + 1, state.round));
      state = step.match;
      last = step.decided ?? last;
    }
  }
  const seats = state.out.map((out, at) => ({
    name: NAMES[at],
    out,
    outBy: state.outBy?.[at],
    moved: state.pending[at] !== null,
  }));
  return { pick, seats, round: state.round, last, result: state.result, you: { seat: 1 } };
}

test.each([
  ['winner', 'rpp', ['paper 2,3 still in', 'rock 1 out']],
  ['loser', 'rpp', ['paper 2,3 safe', 'rock 1 loses']],
  ['winner', 'rpp .sp', ['scissors 2 wins', 'paper 3 out']],
  ['winner', 'rrr', ['rock 1,2,3 still in']],
  ['winner', '.rpp!', ['paper 3,4 still in', 'rock 2 out', 'null 1 out']],
  ['loser', '..r!', ['rock 3 safe', 'null 1,2 still in']],
  ['winner', 'rpp .rr .ps', ['scissors 3 wins', 'paper 2 out']],
])('to pick a %s, %s leaves the piles %j', (pick, script, expected) => {
  const match = played(pick, script);
  const piles = pilesIn(match, match.last);
  expect(piles.map((pile) => `${pile.gesture} ${pile.seats} ${fateOf(match, pile, piles)}`)).toEqual(expected);
});

test('an earlier round is told as it was, whatever has happened since', () => {
  const first = played('winner', 'rppp').last;
  const match = played('winner', 'rppp .ssp .r..');
  expect(pilesIn(match, first)).toEqual([
    { gesture: 'paper', seats: [2, 3, 4], staysIn: true },
    { gesture: 'rock', seats: [1], staysIn: false },
  ]);
  expect([seatsLeaving(match, 1), seatsIn(match, 1)]).toEqual([[1], [2, 3, 4]]);
  expect([seatsLeaving(match, 2), seatsIn(match), seatsMoved(match)]).toEqual([[4], [2, 3], [2]]);
});

test.each([
  ['winner', 'rpp', 'Paper covers rock, so the 2 with paper stay in and 1 is out.'],
  ['loser', 'rrp', 'Paper covers rock, so the 2 with rock stay in and 1 is safe.'],
  ['winner', 'rrr', 'Everyone played rock, so all 3 play again.'],
  ['loser', 'rps', 'Each wins as often as they lose, so all 3 play again.'],
  [
    'winner',
    'rrps',
    'Against everyone, paper does best, winning 1 more than it loses, so the one with paper is left and 3 are out.',
  ],
  [
    'loser',
    'rrpsk',
    'Against everyone, scissors does worst, losing 2 more than it wins, so the one with scissors is left and 4 are safe.',
  ],
  [
    'winner',
    'rrpsk',
    'Against everyone, paper and spock do best, winning 2 more than they lose, so the 2 with those stay in and 3 are out.',
  ],
  ['loser', 'rp..!', '2 made no move, so the 2 without one stay in and 2 are safe.'],
  ['winner', 'rp.!', 'Paper covers rock, and 1 made no move, so the one with paper is left and 2 are out.'],
  ['winner', 'xrr', 'Everyone played rock, so both play again.'],
  ['winner', 'r..!', '2 made no move, so the one with rock is left and 2 are out.'],
])('to pick a %s, %s is explained: %s', (pick, script, sentence) => {
  const match = played(pick, script);
  expect(explainRound(match, match.last)).toBe(sentence);
});

test.each([
  ['winner', 'prr', 'You are the winner.', 'You are the winner, ann.', ''],
  ['loser', 'prp', 'bea is the loser.', 'bea is the loser.', ''],
  ['loser', 'rr.!', 'cy is the loser, by timeout.', 'cy is the loser.', ''],
  ['loser', 'x..', 'You are the loser, by resignation.', 'You are the loser, ann.', 'That is by resignation.'],
  ['winner', 'x.x', 'bea is the winner, by resignation.', 'bea is the winner.', 'The last rival resigned.'],
])('to pick a %s, %s ends: %s', (pick, script, ...expected) => {
  const match = played(pick, script);
  expect([groupEnding(match), groupHeadline(match), resignationNote(match)]).toEqual(expected);
});

test.each([
  ['loser', '.x.', 'bea is the loser.', 'bea is no longer on this server.'],
  ['winner', 'x.x', 'bea is the winner.', 'The last rival is no longer on this server.'],
])('to pick a %s, %s by a ban or an erasure is not called a resignation', (pick, script, headline, note) => {
  const match = { ...played(pick, script), evicted: true };
  expect([groupEnding(match), groupHeadline(match), resignationNote(match)]).toEqual([
    `${headline} ${note}`,
    headline,
    note,
  ]);
});

test.each([
  ['winner', 'rpp', 'You are out: others did better in round 1.'],
  ['winner', '.pp!', 'You are out: you made no move in round 1.'],
  ['winner', 'rrr x..', 'You are out: you resigned in round 2.'],
  ['loser', 'prr', 'You became safe in round 1.'],
  ['loser', 'rrp', ''],
])('to pick a %s, after %s seat 1 is told: %s', (pick, script, sentence) => {
  expect(whyViewerIsOut(played(pick, script))).toBe(sentence);
});

test.each(['winner', 'loser'])('a removal that leaves the %s is not called a resignation', (pick) => {
  expect(groupEnding(played(pick, '-.-'))).toBe(`bea is the ${pick}. The host has removed the last rival.`);
});

test('a watcher is told the name of whoever is picked', () => {
  expect(groupHeadline({ ...played('winner', 'prr'), you: null })).toBe('ann is the winner.');
});

const cancelled = (why, seat) => ({ result: { by: 'cancellation' }, cancelled: why, you: { seat } });

test.each([
  ['Nobody moved in time, so nobody is picked.', played('winner', '...!')],
  ['The rounds have run out, so nobody is picked.', played('loser', Array(MAX_ROUNDS).fill('rr').join(' '))],
  ['The group was not started in time, and is cancelled.', cancelled('expired', 2)],
  ['The host has withdrawn the group.', cancelled('withdrawn', 2)],
  ['The group is cancelled.', cancelled('withdrawn', 1)],
  [
    'ann is no longer on this server, so the group is cancelled.',
    { ...cancelled('withdrawn', 2), evicted: true, seats: [{ name: 'ann' }] },
  ],
  [VOIDED, cancelled('voided', 2)],
])('with nobody picked, the sentence and the headline agree: %s', (sentence, match) => {
  expect([groupEnding(match), groupHeadline(match)]).toEqual([sentence, sentence]);
});

test.each([
  ['a group that the viewer is out of', played('winner', 'rpp'), [true, true]],
  ['a group that the viewer is still in', played('winner', 'ppr'), [true, false]],
  ['a group that is watched', { ...played('winner', 'rpp'), you: null }, [true, false]],
  ['a match of two', { pick: null, seats: [{ out: null }], you: { seat: 1 } }, [false, false]],
  ['a match from a server that has no groups', { seats: [{}], you: { seat: 1 } }, [false, false]],
])('%s is known for what it is', (_, match, expected) => {
  expect([isGroup(match), isViewerOut(match)]).toEqual(expected);
});
