import { expect, test } from 'vitest';
import { committedStates, join, move, resign } from '../../../test/support/states.ts';
import { FanOut } from './fan-out.ts';

const [WAITING, STARTED, MOVED, OVER] = committedStates([join('b'), move('a', 1, 'rock'), resign('b')]);
const read = (state) => ({ ...state, cause: 'read' });

function start() {
  const fanOut = new FanOut();
  const subscribe = (how, to) => {
    const seen = [];
    const subscriber = { seen, show: ({ version }) => seen.push(version), rewound: () => seen.push('rewound') };
    fanOut[how](to, subscriber);
    return subscriber;
  };
  return {
    fanOut,
    watch: () => subscribe('watch', 'match'),
    follow: (player) => subscribe('follow', player),
    announce: (...states) => states.map((state) => fanOut.announce(state)),
    /** The node keeps comparing these with the database. */
    kept: () => [fanOut.newestStates().length, ...fanOut.followedPlayers()],
  };
}

test("a follower is shown each change to their own matches once, and nothing of others'", () => {
  const { follow, announce } = start();
  const [a, b, stranger] = ['a', 'b', 'c'].map(follow);
  announce(WAITING, STARTED, read(STARTED), MOVED, OVER, read(OVER));
  expect([a.seen, b.seen, stranger.seen]).toEqual([[1, 2, 3, 4], [2, 3, 4], []]);
});

test.each([
  ['the end of a match', OVER, [4]],
  ['a read of an unfinished match', read(MOVED), [3]],
  ['a read of a finished match', read(OVER), []],
])('to a new follower, %s is news or not', (_, state, expected) => {
  const { follow, announce } = start();
  const a = follow('a');
  announce(state);
  expect(a.seen).toEqual(expected);
});

test('a late follower is shown a match that only its opponent had been following', () => {
  const { follow, announce } = start();
  const a = follow('a');
  announce(STARTED);
  const b = follow('b');
  announce(read(STARTED));
  expect([a.seen, b.seen]).toEqual([[2], [2]]);
});

test('nothing is kept of a match once it has ended or its last subscriber has gone, and not before', () => {
  const { fanOut, follow, watch, announce, kept } = start();
  announce(WAITING);
  expect(kept()).toEqual([0]);

  const [tab, otherTab, watcher] = [follow('a'), follow('a'), watch()];
  announce(STARTED);
  fanOut.unwatch('match', watcher);
  fanOut.unfollow('a', tab);
  announce(MOVED);
  expect([kept(), tab.seen, otherTab.seen, watcher.seen]).toEqual([[1, 'a'], [2], [2, 3], [2]]);
  fanOut.unfollow('a', otherTab);
  expect(kept()).toEqual([0]);

  follow('b');
  announce(MOVED, OVER);
  expect([kept(), fanOut.matchesShownTo('b').size]).toEqual([[0, 'b'], 0]);
});

test('a watcher keeps a finished match, for its rematch', () => {
  const { fanOut, watch, announce, kept } = start();
  const watcher = watch();
  announce(OVER);
  expect(kept()).toEqual([1]);
  fanOut.unwatch('match', watcher);
  expect(kept()).toEqual([0]);
});

test('someone who leaves a group is shown that, and no more of it', () => {
  const { follow, announce, kept } = start();
  const actions = [join('b'), { type: 'cancel', player: 'b' }, join('c')];
  const b = follow('b');
  announce(...committedStates(actions, { format: { pick: 'winner', seats: 5 } }));
  expect([b.seen, kept()]).toEqual([
    [2, 3],
    [0, 'b'],
  ]);
});

test("another node's commit is read only if somebody here has yet to see it", () => {
  const { fanOut, follow, announce } = start();
  const isNews = ({ stamp }) => fanOut.isNewsHere('match', stamp, ['a', 'b']);
  expect(isNews(STARTED)).toBe(false);
  follow('b');
  expect(isNews(STARTED)).toBe(true);
  announce(STARTED);
  expect([isNews(STARTED), isNews(MOVED)]).toEqual([false, true]);
});

test('everyone who saw a state that has been lost is told, before the state that there is now', () => {
  const { follow, watch, announce } = start();
  const subscribers = [follow('a'), watch()];
  announce(MOVED, read(STARTED));
  for (const { seen } of subscribers) expect(seen).toEqual([3, 'rewound', 2]);
});
