import { expect, test } from 'vitest';
import { committedStates, join, move, resign } from '../../../test/support/states.ts';

const guests = (count) => Array.from({ length: count }, (_, at) => join(`g${at + 1}`));
const START = { type: 'start', player: 'a' };
const remove = (removed) => ({ type: 'remove', player: 'a', removed });
const HOST_GOES = [
  { type: 'start-absence', absent: 'a', lastSeenAt: 0, since: -9000 },
  { type: 'check-clocks', cutoff: 9000, rule: () => 'wait' },
];

/** How long the news of the last step may wait, for a guest, the host and a projector. */
function delays(size, steps, { hostPlays = false } = {}) {
  const states = committedStates([...guests(size - 1), ...steps], {
    format: { pick: 'winner', seats: 256 },
    hostPlays,
  });
  const [{ view: before }, { view }] = states.slice(-2);
  return [
    view.newsDelayMs(before, 'g1', false),
    view.newsDelayMs(before, 'a', false),
    view.newsDelayMs(before, undefined, true),
  ];
}

test.each([
  ['a join at a table', 32, [], [200, 200, 200]],
  ['a join in a class', 33, [], [2310, 200, 200]],
  ['a move in a hall', 256, [START, move('g2', 1, 'rock')], [9000, 200, 200]],
  ["another's resignation", 200, [START, resign('g2')], [9000, 200, 200]],
  ['the start', 200, [START], [0, 0, 0]],
  ['a hurry', 200, [START, { type: 'hurry', player: 'a', round: 1 }], [0, 0, 0]],
  [
    'a result',
    200,
    [START, move('g1', 1, 'rock'), move('g2', 1, 'rock'), { type: 'check-clocks', cutoff: 0, rule: () => 'enforce' }],
    [0, 0, 0],
  ],
  ["one's removal from the lobby", 200, [remove('g1')], [0, 200, 200]],
  ["one's removal from the game", 200, [START, remove('g1')], [0, 200, 200]],
  ["one's removal when already out", 200, [START, resign('g1'), remove('g1')], [0, 200, 200]],
  ["the host's going from the lobby", 200, HOST_GOES, [0, 0, 0]],
])('%s', (_, size, steps, expected) => {
  expect(delays(size, steps)).toEqual(expected);
});
