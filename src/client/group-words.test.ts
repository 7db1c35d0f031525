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
} from './group-words.ts';
import { VOIDED } from './words.ts';

const RULES = builtIn('lizard-spock');
const GESTURES = { r: 'rock', p: 'paper', s: 'scissors', l: 'lizard', k: 'spock' };
const NAMES = ['ann', 'bea', 'cy', 'di', 'ed'];

function actionOf(letter, seat, round) {
  if (letter === '!') return { type: 'timeout' };
  return letter === 'x' ? { type: 'resign', seat } : { type: 'move', seat, round, gesture: GESTURES[letter] };
}

/**
 * What seat 1 sees of a group that the engine has played. Each word is a round, with a letter for each seat: a gesture,
 * "x" to resign, or a dot for nothing. A "!" at its end is the deadline.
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
  const seats = state.out.map((out, at) => ({ name: NAMES[at], out, moved: state.pending[at] !== null }));
  return { pick, seats, last, result: state.result, you: { seat: 1 } };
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

const COUNTING = 'Counting wins less losses against everyone,';

test.each([
  ['winner', 'rpp', 'Paper covers rock, so rock is out.'],
  ['loser', 'rrp', 'Paper covers rock, so paper is safe.'],
  ['winner', 'rrr', 'All played rock, so they play again.'],
  ['loser', 'rps', 'Each beats as many people as they lose to, so they play again.'],
  ['winner', 'rrps', `${COUNTING} paper does best, so rock and scissors are out.`],
  ['loser', 'rrps', `${COUNTING} scissors does worst, so paper and rock are safe.`],
  ['winner', 'rpsl', `${COUNTING} rock and scissors do best, so paper and lizard are out.`],
  ['winner', 'rrpsk', `${COUNTING} paper and spock do best, so rock and scissors are out.`],
  ['loser', 'rrpsk', `${COUNTING} scissors does worst, so the rest are safe.`],
  ['loser', 'rp.!', 'Time ran out, so whoever had moved is safe.'],
  ['winner', 'rp.!', 'Paper covers rock, so rock is out. Whoever resigned or made no move is out.'],
  ['winner', 'xrr', 'All played rock, so they play again. Whoever resigned or made no move is out.'],
  ['winner', 'r..!', 'Whoever resigned or made no move is out.'],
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
