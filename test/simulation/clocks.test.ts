// What docs/operating.md promises of deadlines under "When something fails", one case at a time.
import { describe, expect, test } from 'vitest';
import { TABLES } from '../../src/store/writes.ts';
import { codeOf, done, pass, scene } from './scene.ts';

const UNTOUCHED = 'round 1, reset 0 times';
const RESET = 'round 1, reset 1 times';

test('a deadline is enforced within a second of its time, and not before', async () => {
  const { halfPlayed, fate } = await scene();
  const { id } = await halfPlayed();
  await pass(4.9);
  expect(fate(id)).toBe(UNTOUCHED);
  await pass(1);
  expect(fate(id)).toBe('timeout');
});

describe('a fault of one node, from a second before the deadline', () => {
  const failBeat = { type: 'slip', node: 1, how: 'fail', onBeat: true };
  test.each([
    ['a pause of 2 seconds', [{ type: 'pause', node: 1, ms: 2000 }], 'timeout'],
    ['a pause of 3 seconds', [{ type: 'pause', node: 1, ms: 3000 }], RESET],
    ['one failed heartbeat', [failBeat], 'timeout'],
    ['two in a row', [failBeat, failBeat], RESET],
    ['a heartbeat that hangs', [{ ...failBeat, how: 'hang' }], 'timeout'],
    ['one that lands on top of newer ones', [{ ...failBeat, how: 'commit late' }], 'timeout'],
    ['a clean stop', [{ type: 'restart', node: 1, isCrash: false, ms: 60_000 }], 'timeout'],
    ['a crash, and a new start at its address', [{ type: 'restart', node: 0, isCrash: true, ms: 2000 }], RESET],
    ['a crash', [{ type: 'restart', node: 1, isCrash: true, ms: 0 }], UNTOUCHED],
  ])('%s', async (_, steps, expected) => {
    const { halfPlayed, fate, faults } = await scene();
    const { id } = await halfPlayed();
    await pass(4);
    for (const step of steps) faults[step.type](step);
    await pass(4.5);
    expect(fate(id)).toBe(expected);
  });
});

test("a move that lay in a paused node's socket counts, even when the pause was too short to be an outage", async () => {
  const { halfPlayed, fate, faults, move } = await scene();
  const { b, id } = await halfPlayed();
  await pass(4);
  faults.pause({ node: 1, ms: 2000 });
  await done(move(1, b, id));
  expect(fate(id)).toBe('round 2, reset 0 times');
});

test('a node that has died is waited for 30 seconds, and then the deadline is reset once', async () => {
  const { halfPlayed, fate, kill } = await scene();
  const { id } = await halfPlayed();
  await kill(1);
  const fates = [];
  for (const seconds of [29, 2, 5]) fates.push(await pass(seconds).then(() => fate(id)));
  expect(fates).toEqual([UNTOUCHED, RESET, 'timeout']);
});

test.each([
  ['one node', [1], 'timeout'],
  ['both nodes', [0, 1], 'round 1, reset 2 times'],
])('when %s is out at a deadline and again at the next', async (_, nodes, expected) => {
  const { halfPlayed, fate, faults, match } = await scene();
  const { id } = await halfPlayed();
  for (const _ of [1, 2]) {
    await pass((match(id).deadline - Date.now()) / 1000 - 1);
    faults.cut({ nodes, ms: 2000 });
    await pass(3);
  }
  expect(fate(id)).toBe(expected);
});

test.each([
  [2.5, RESET],
  [3.5, 'timeout'],
])('a deadline %f seconds after an outage', async (seconds, expected) => {
  const { halfPlayed, fate, faults } = await scene();
  const { id } = await halfPlayed(8);
  faults.cut({ nodes: [0, 1], ms: (8 - seconds) * 1000 });
  await pass(9);
  expect(fate(id)).toBe(expected);
});

test('after an outage of its own, a node gives the other time to come back with its move', async () => {
  const { halfPlayed, fate, faults, move } = await scene();
  const { b, id } = await halfPlayed();
  faults.cut({ nodes: [0], ms: 31_000 });
  faults.cut({ nodes: [1], ms: 35_000 });
  expect(await codeOf(move(1, b, id))).toBe('no answer');
  await pass(34);
  expect(fate(id)).toBe(UNTOUCHED);
  // The move itself was given up after 30 seconds.
  await pass(2);
  expect(fate(id)).toBe(RESET);
});

test.each([
  ['one at a time', [0, 1].flatMap((node) => [`stop ${node}`, `start ${node}`]), 'timeout'],
  ['both at once', ['stop 0', 'stop 1', 'start 0', 'start 1'], RESET],
])('nodes that are replaced %s just before a deadline', async (_, steps, expected) => {
  const cluster = await scene();
  const { id } = await cluster.halfPlayed();
  await pass(3);
  for (const [verb, node] of steps.map((step) => step.split(' '))) await cluster[verb](node).then(() => pass(0.3));
  await pass(2);
  expect(cluster.fate(id)).toBe(expected);
});

test('a node that stops cleanly just after an outage leaves word of it', async () => {
  const { halfPlayed, fate, faults, stop } = await scene();
  const { id } = await halfPlayed();
  await pass(2);
  faults.cut({ nodes: [1], ms: 1000 });
  await pass(1.5);
  await stop(1);
  await pass(3);
  expect(fate(id)).toBe(RESET);
});

test('so does one that stops with a move that it could not store', async () => {
  const { halfPlayed, fate, faults, stop, move } = await scene();
  const { b, id } = await halfPlayed();
  faults.slip({ node: 1, how: 'fail', onBeat: false });
  await codeOf(move(1, b, id));
  await stop(1);
  await pass(6);
  expect(fate(id)).toBe(RESET);
});

test('a node that is stopping first stores the moves that are under way', async () => {
  const { halfPlayed, fate, faults, stop, move } = await scene();
  const { b, id } = await halfPlayed();
  faults.lockRows({ isEveryRow: true, ms: 400 });
  const moving = move(1, b, id);
  await stop(1);
  expect([await codeOf(moving), fate(id)]).toEqual(['accepted', 'round 2, reset 0 times']);
});

test('one failed commit costs its move nothing, and resets no deadline', async () => {
  const { pair, match, fate, faults, move, health } = await scene();
  const { a, id } = await pair();
  await pass(4.9);
  faults.slip({ node: 1, how: 'fail', onBeat: false });
  expect([await codeOf(move(1, a, id)), await health(1)]).toEqual(['no answer', 'accepted']);
  await pass(2);
  expect([fate(id), match(id).state.result.winner]).toEqual(['timeout', 1]);
});

test('a disk with no room for moves is an outage, however long, and its moves are stored afterwards', async () => {
  const { halfPlayed, fate, faults, move, health } = await scene();
  const [tried, idle] = [await halfPlayed(), await halfPlayed()];
  faults.fillDisk({ ms: 33_000, onlyForMoves: true });
  for (const node of [0, 1]) expect(await codeOf(move(node, tried.b, tried.id))).toBe('53100');
  await pass(32);
  expect(await health(0)).toBe('unavailable');
  await pass(4);
  expect([await health(0), fate(tried.id), fate(idle.id)]).toEqual(['accepted', 'round 2, reset 0 times', RESET]);
});

test.each([
  ['a damaged page', 'XX001'],
  ['an unknown fault', 'P0001'],
])('a match that fails through %s stops only its own clock, though no other move is sent', async (_, code) => {
  const { halfPlayed, fate, match, database, move, health } = await scene();
  const [damaged, other] = [await halfPlayed(), await halfPlayed(8)];
  database.faults.damaged = { ids: [damaged.id], code };
  await codeOf(move(0, damaged.b, damaged.id));
  for (const _ of [1, 2, 3, 4]) {
    await pass(0.5);
    expect(await health(0)).toBe('accepted');
  }
  await pass(10);
  expect([await health(0), fate(damaged.id), fate(other.id)]).toEqual(['accepted', UNTOUCHED, 'timeout']);

  database.faults.damaged = null;
  await pass(6.5);
  expect(match(damaged.id).last.gestures).toEqual(['rock', 'rock']);
});

test('two that fail with no move stored are an outage, until one is', async () => {
  const { halfPlayed, pair, database, move, health } = await scene();
  const [one, two, other] = [await halfPlayed(60), await halfPlayed(60), await pair({ moveSeconds: 60 })];
  database.faults.damaged = { ids: [one.id, two.id], code: 'P0001' };
  for (const { b, id } of [one, two]) await codeOf(move(0, b, id));
  await pass(3);
  expect(await health(0)).toBe('unavailable');
  await codeOf(move(0, other.a, other.id));
  await pass(3);
  expect(await health(0)).toBe('accepted');
});

test('moves that wait for the locked rows of some matches are no outage', async () => {
  const { halfPlayed, faults, move, fate, health } = await scene();
  const [one, two, free] = [await halfPlayed(), await halfPlayed(), await halfPlayed(12)];
  for (const pick of [0, 1]) faults.lockRows({ pick, ms: 20_000 });
  await done(Promise.allSettled([one, two].map(({ b, id }) => move(0, b, id))));
  await pass(3);
  expect(await health(0)).toBe('accepted');
  await pass(2);
  expect(fate(free.id)).toBe('timeout');
});

test('a move that is sent again in a long outage is tried for 30 seconds from then', async () => {
  const { halfPlayed, fate, faults, move } = await scene();
  const { b, id } = await halfPlayed();
  faults.cut({ nodes: [0, 1], ms: 45_000 });
  for (const seconds of [20, 27]) await codeOf(move(1, b, id)).then(() => pass(seconds));
  expect(fate(id)).toMatch('round 2');
});

test('a match that a hanging commit has made gets its first clock once it can be seen', async () => {
  const { player, on, faults, fate, database } = await scene();
  const { as } = await player();
  faults.hangCommit({ node: 0, ms: 10_000 });
  expect(await codeOf(on(0).matches.create(as[0], { bot: 'copy', moveSeconds: 5 }))).toBe('no answer');
  await pass(10);
  expect([...database.state.history.keys()].map(fate)).toEqual([RESET]);
});

test('a request waits 8 seconds for a locked row, and holds up no other match meanwhile', async () => {
  const { halfPlayed, faults, move, fate, health } = await scene();
  const [locked, free, idle] = [await halfPlayed(), await halfPlayed(), await halfPlayed()];
  faults.lockRows({ pick: 0, ms: 10_000 });
  const sentAt = Date.now();
  const waiting = move(0, locked.b, locked.id);
  await done(move(0, free.b, free.id));
  expect([await codeOf(waiting), Math.floor((Date.now() - sentAt) / 1000)]).toEqual(['unavailable', 8]);
  expect([await health(0), fate(idle.id)]).toEqual(['accepted', 'timeout']);
  await pass(3);
  expect(fate(locked.id)).toMatch('round 2');
});

test('a locked row stops its own clock, whether or not anybody has tried to move', async () => {
  const { halfPlayed, faults, fate, health } = await scene();
  const [locked, free] = [await halfPlayed(), await halfPlayed()];
  faults.lockRows({ pick: 0, ms: 12_000 });
  await pass(11);
  expect([await health(0), await health(1), fate(free.id)]).toEqual(['accepted', 'accepted', 'timeout']);
  await pass(3);
  expect(fate(locked.id)).toBe(RESET);
  await pass(5);
  expect(fate(locked.id)).toBe('timeout');
});

test('the only match that there is, stuck on its row, does not fail the health check', async () => {
  const { halfPlayed, faults, move, health } = await scene();
  const { b, id } = await halfPlayed();
  faults.lockRows({ pick: 0, ms: 40_000 });
  await codeOf(move(0, b, id));
  await pass(5);
  expect([await health(0), await health(1)]).toEqual(['accepted', 'accepted']);
});

test("locks on every match's row are an outage on every node, and the moves are stored as they lift", async () => {
  const { halfPlayed, faults, move, fate, health } = await scene();
  const [tried, idle, late] = [await halfPlayed(), await halfPlayed(), await halfPlayed(42)];
  faults.lockRows({ isEveryRow: true, ms: 40_000 });
  const moving = move(0, tried.b, tried.id).catch(({ code }) => code);
  for (const seconds of [3, 18, 18]) {
    await pass(seconds);
    expect([await health(0), await health(1)]).toEqual(['unavailable', 'unavailable']);
  }
  await pass(2.5);
  expect([await moving, fate(tried.id), fate(idle.id)]).toEqual([
    'unavailable',
    expect.stringMatching('round 2'),
    RESET,
  ]);
  await pass(2);
  expect([await health(0), fate(late.id)]).toEqual(['accepted', RESET]);
});

describe('a move on a node that has seen neither its token nor its match', () => {
  async function lastMoveAfter(fault) {
    const cluster = await scene();
    await cluster.stop(1);
    const { b, id } = await cluster.halfPlayed();
    await cluster.start(1);
    await pass(3);
    cluster.faults[fault.type](fault);
    await codeOf(cluster.move(1, b, id, 'paper'));
    await pass(fault.ms / 1000 + 1);
    return cluster.match(id).last?.gestures;
  }

  test.each(TABLES)('counts though %s is locked across its deadline', async (table) => {
    expect(await lastMoveAfter({ type: 'lockTable', table, ms: 4000 })).toEqual(['rock', 'paper']);
  });

  test.each([100, 800, 5000, 25_000])('counts though the database is away for %i ms', async (ms) => {
    expect(await lastMoveAfter({ type: 'cut', nodes: [0, 1], ms })).toEqual(['rock', 'paper']);
  });
});

test('a move with a false token holds nothing up once the database can say so', async () => {
  const { halfPlayed, faults, move, fate } = await scene();
  const { id } = await halfPlayed();
  faults.cut({ nodes: [1], ms: 100 });
  expect(await codeOf(move(1, { token: 'false' }, id))).toBe('no answer');
  await pass(6);
  expect(fate(id)).toBe('timeout');
});

test('the health check fails while the database is away, and works as soon as it is back', async () => {
  const { faults, health } = await scene();
  faults.cut({ nodes: [0], ms: 1010 });
  expect([await health(0), await health(1)]).toEqual(['no answer', 'accepted']);
  await pass(1.02);
  expect(await health(0)).toBe('accepted');
  faults.loseStandby({ ms: 9000 });
  await pass(2);
  expect(await health(0)).toBe('no answer');
});

test.each([
  [3600, RESET],
  [-3600, UNTOUCHED],
])("nodes follow the database's clock when it is moved by %i seconds, and nobody loses", async (seconds, expected) => {
  const { halfPlayed, fate, database, on, pair } = await scene();
  const { id } = await halfPlayed();
  database.faults.clockAheadMs = seconds * 1000;
  await pass(1.5);
  expect([on(1).now() - Date.now(), fate(id)]).toEqual([seconds * 1000, expected]);
  const later = await pair({ moveSeconds: 4 });
  await pass(5);
  expect(fate(later.id)).toBe('abandonment');
});

describe("on a clock of the caller's", () => {
  test('a step is no outage and makes no node look silent, and one sweep enforces the deadline', async () => {
    let time = 1e12;
    const { halfPlayed, fate, on, match } = await scene({ now: () => time });
    const [due, watched] = [await halfPlayed(), await halfPlayed(86_400)];
    await done(on(1).live.follow(watched.a.id, { show() {} }));
    for (const _ of [1, 2]) {
      time += 3_600_000;
      await done(on(0).upkeep.runNow());
      expect(fate(due.id)).toBe('timeout');
      time += 3_600_000;
      await pass(1);
    }
    expect(match(watched.id).version).toBe(3);
  });

  test('a node that has long been dead is forgotten, and gets no hints', async () => {
    let time = 1e12;
    const { kill, database, nodes, pair } = await scene({ now: () => time });
    const reportsAfter = async (minutes) => {
      time += minutes * 60_000;
      await pass(3);
      return database.rows('select id from throwdown_nodes').length;
    };
    await kill(1);
    expect(await reportsAfter(9)).toBe(2);
    await pair();
    expect([nodes[0].hintsSent, await reportsAfter(2)]).toEqual([0, 1]);
  });
});
