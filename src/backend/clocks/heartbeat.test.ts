import { expect, onTestFinished, test } from 'vitest';
import { hookedStore } from '../../../test/support/stores.ts';
import { Heartbeat } from './heartbeat.ts';
import { Holds } from './holds.ts';
import { Outages } from './outages.ts';
import { TimeSource } from './time-source.ts';

/** Nodes on one database and one clock, which starts at 0. */
async function cluster({ isShared = true } = {}) {
  const { store, hooks, counts } = await hookedStore(':memory:', { isShared });
  onTestFinished(() => store.close());
  const clock = { time: 0 };
  const time = () => new TimeSource({ now: () => clock.time, elapsed: () => clock.time });
  return {
    clock,
    hooks,
    counts,
    stored: async () => (await store.nodes.reports()).map(({ data }) => JSON.parse(data).address).sort(),
    async join(address) {
      const node = new Heartbeat(store, time(), new Holds(), new Outages(), { address, probe: () => store.probe() });
      const events = [];
      for (const event of ['was-silent', 'commits-lost']) node.on(event, () => events.push(event));
      await node.join();
      return Object.assign(node, { events });
    },
    /** The nodes beat after each of these waits. */
    async beat(nodes, ...waits) {
      for (const ms of waits) {
        clock.time += ms;
        for (const node of nodes) await node.beat().catch(() => {});
      }
    },
  };
}

test('a report reaches only to the heartbeat before, and is fresh for under a second', async () => {
  const { join, beat, clock } = await cluster();
  const node = await join('one');
  await beat([node], 250, 250);
  const healthAfter = (ms) => Object.assign(clock, { time: 500 + ms }) && node.isHealthy;
  expect([node.own.upTo, healthAfter(999), healthAfter(1000)]).toEqual([250, true, false]);
});

test.each([
  [2500, [], []],
  [2501, [[250, 3001]], []],
  [3750, [[250, 4250]], []],
  [3751, [[250, 4251]], ['was-silent']],
])('a gap of %i ms is an outage or not, and may have made the node look dead', async (ms, outages, events) => {
  const { join, beat } = await cluster();
  const [other, node] = [await join('other'), await join('one')];
  await beat([other, node], 250, 250, ms);
  expect([node.own.outages, node.events]).toEqual([outages, events]);
});

test('a node that is alone has nobody to look dead to', async () => {
  const { join, beat } = await cluster();
  const node = await join('one');
  await beat([node], 9000);
  expect([node.events, node.hasCompany]).toEqual([[], false]);
});

test.each([
  ['one that serves', 'two', 0, false, 0],
  ['one that has fallen silent', 'two', 750, false, 1250],
  ['one that has stopped', 'two', 0, true, 500],
  ['one at its own address, which must have died', 'one', 0, false, 500],
])('service is unbroken, or not, for a node that joins %s', async (_, address, ms, hasStopped, servingSince) => {
  const { join, beat, clock } = await cluster();
  const first = await join('one');
  await beat([first], 250, 250);
  if (hasStopped) await first.leave(clock.time, true);
  clock.time += ms;
  expect((await join(address)).own.servingSince).toBe(servingSince);
});

test.each([
  ['sockets', [250], true, ['one']],
  ['a recent outage', [3000, ...Array(14).fill(2000)], false, ['one']],
  ['an outage of 30 seconds ago', [3000, ...Array(15).fill(2000)], false, []],
  ['nothing to tell', [250], false, []],
])('a node that stops with %s leaves its report or not', async (_, waits, hasSockets, expected) => {
  const { join, beat, clock, stored } = await cluster();
  const node = await join('one');
  await beat([node], ...waits);
  await node.leave(clock.time, hasSockets);
  expect(await stored()).toEqual(expected);
});

test('a silent node is company for 30 seconds, and is forgotten after 10 minutes without an outage here', async () => {
  const { join, beat, stored } = await cluster();
  await join('silent');
  const node = await join('one');
  await beat([node], 29_999);
  expect(node.hasCompany).toBe(true);
  await beat([node], 1);
  expect(node.hasCompany).toBe(false);
  await beat([node], ...Array(239).fill(2500), 2499);
  expect(await stored()).toEqual(['one', 'silent']);
  await beat([node], 1);
  expect(await stored()).toEqual(['one']);
});

test('on SQLite it writes every 10 seconds, and again at once after any failure', async () => {
  const { join, beat, counts, hooks } = await cluster({ isShared: false });
  const node = await join('one');
  await beat([node], 2500, 2500, 2500, 2499);
  expect(counts.commits).toBe(1);
  hooks.write = () => Promise.reject(new Error('disk'));
  await beat([node], 1);
  expect([counts.commits, node.isHealthy]).toEqual([2, false]);
  hooks.write = () => {};
  await beat([node], 250, 250);
  expect([counts.commits, node.isHealthy, node.own.outages]).toEqual([3, true, []]);
});
