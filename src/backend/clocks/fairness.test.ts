import { expect, test } from 'vitest';
import { ruleAfterFailure, ruleOnDeadline } from './fairness.ts';

// Times are in seconds here. The round opened at 90, and ends at 100.
const ms = (seconds) => seconds * 1000;
const match = (wasExtended) => ({ id: 'm', deadline: ms(100), allowedMs: ms(10), wasExtended });

function node({ servingSince = 0, upTo = 101, outage, heldSince, held = 'm', isGone = false } = {}) {
  const holds = new Map(heldSince === undefined ? [] : [[held, ms(heldSince)]]);
  return { servingSince: ms(servingSince), upTo: ms(upTo), outages: outage ? [outage.map(ms)] : [], holds, isGone };
}

const WELL = {};
const OUT = { outage: [95, 105] };
const STOPPED = { isGone: true, upTo: 99 };

test.each([
  ['every node served', [WELL, WELL], 'enforce', 'enforce'],
  ['a node has reported just up to it', [{ upTo: 100 }], 'enforce', 'enforce'],
  ['a node has not reported that far', [WELL, { upTo: 99.999 }], 'wait', 'wait'],
  ['a node holds it from just in time', [WELL, { heldSince: 100 }], 'wait', 'wait'],
  ['a node holds it from too late', [WELL, { heldSince: 100.001 }], 'enforce', 'enforce'],
  ['a node holds another match', [WELL, { heldSince: 95, held: 'other' }], 'enforce', 'enforce'],
  ['every node was out', [OUT, OUT], 'extend', 'extend'],
  ['one node was out', [WELL, OUT], 'extend', 'enforce'],
  ['one had stopped cleanly', [WELL, STOPPED], 'enforce', 'enforce'],
  ['one had stopped, and the other was out', [OUT, STOPPED], 'extend', 'extend'],
  ['one went with a move', [WELL, { ...STOPPED, heldSince: 95 }], 'extend', 'enforce'],
  ['one went with a move as the round opened', [WELL, { isGone: true, upTo: 90, heldSince: 85 }], 'extend', 'enforce'],
  ['one went with a move before that', [WELL, { isGone: true, upTo: 89, heldSince: 85 }], 'enforce', 'enforce'],
  ['the only node had just started', [{ servingSince: 97 }], 'extend', 'extend'],
  ['a second node had just started', [WELL, { servingSince: 99 }], 'enforce', 'enforce'],
  ['an outage ended 3 seconds before', [{ outage: [92, 97] }], 'extend', 'extend'],
  ['it ended earlier still', [{ outage: [92, 96.999] }], 'enforce', 'enforce'],
  ['an outage began at the deadline', [{ outage: [100, 101] }], 'enforce', 'enforce'],
])('when %s', (_, described, atFirst, onceExtended) => {
  const nodes = described.map(node);
  const cutoff = Math.min(...nodes.filter(({ isGone }) => !isGone).map(({ upTo }) => upTo));
  const rulings = [false, true].map((wasExtended) => ruleOnDeadline(match(wasExtended), { cutoff, nodes }));
  expect(rulings).toEqual([atFirst, onceExtended]);
});

test('a short round that opened as an outage ended has had all its time', () => {
  const history = { cutoff: ms(101), nodes: [node({ outage: [90, 98] })] };
  expect(ruleOnDeadline({ ...match(false), allowedMs: ms(2) }, history)).toBe('enforce');
});

test('a match that has finished has no deadline to rule on', () => {
  const finished = { ...match(false), deadline: null };
  expect(ruleOnDeadline(finished, { cutoff: ms(101), nodes: [node()] })).toBe('wait');
  expect(ruleAfterFailure(finished, { lasted: [-1, ms(101)], wasEverywhere: true })).toBe('wait');
});

test.each([
  ['failed once', { wasEverywhere: true }, 'wait', 'wait'],
  ['failed long before the deadline', { lasted: [91, 93].map(ms), wasEverywhere: true }, 'wait', 'wait'],
  ['failed across it on one node', { lasted: [99, 101].map(ms), wasEverywhere: false }, 'extend', 'wait'],
  ['failed across it for every node', { lasted: [99, 101].map(ms), wasEverywhere: true }, 'extend', 'extend'],
])("when the match's write has %s", (_, failure, atFirst, onceExtended) => {
  const rulings = [false, true].map((wasExtended) => ruleAfterFailure(match(wasExtended), failure));
  expect(rulings).toEqual([atFirst, onceExtended]);
});
