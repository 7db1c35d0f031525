import { expect, test } from 'vitest';
import { historyOf, unreachableNodes } from './reports.ts';

const report = (id, upTo, more) => {
  const times = { startedAt: 0, servingSince: 0, upTo };
  return { id, address: id, beat: 1, ...times, holds: [], outages: [], hasStopped: false, ...more };
};

test.each([
  ['is waited for', 39_999, {}, {}, 10_000, []],
  ['is given up after 30 seconds, which were an outage', 40_000, {}, {}, 40_000, [[10_000, 40_000]]],
  ['is not waited for if it said goodbye', 11_000, {}, { hasStopped: true }, 11_000, []],
  [
    'has died if another has started at its address',
    12_000,
    { address: 'silent', startedAt: 12_000 },
    {},
    12_000,
    [[10_000, 12_000]],
  ],
  ['has not if that one started before', 12_000, { address: 'silent', startedAt: 10_000 }, {}, 10_000, []],
  ["gets 5 seconds more after this node's own outage", 54_999, { outages: [[39_999, 50_000]] }, {}, 10_000, []],
  ['and no longer', 55_000, { outages: [[39_999, 50_000]] }, {}, 55_000, [[10_000, 55_000]]],
  [
    'gets none for an outage after it was given up',
    51_000,
    { outages: [[40_000, 50_000]] },
    {},
    51_000,
    [[10_000, 40_000]],
  ],
])('a node that last reported at 0:10 %s', (_, now, own, silent, cutoff, outages) => {
  const history = historyOf(report('own', now, own), [report('silent', 10_000, silent)], now);
  expect([history.cutoff, history.nodes[1].outages]).toEqual([cutoff, outages]);
});

test.each([
  ['4 seconds of silence', 14_000, {}, {}, 0],
  ['more', 14_001, {}, {}, 1],
  ['more, if this node was itself out for some of it', 14_001, { outages: [[9000, 11_000]] }, {}, 0],
  ['a goodbye', 10_000, {}, { hasStopped: true }, 1],
  ['a new start at its address', 11_000, { address: 'silent', startedAt: 11_000 }, {}, 1],
])("whether a node's sockets are lost after %s", (_, now, own, silent, count) => {
  expect(unreachableNodes(report('own', now, own), [report('silent', 10_000, silent)], now)).toHaveLength(count);
});
