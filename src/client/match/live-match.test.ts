import { describe, expect, test, vi } from 'vitest';
import { outcomeOf, pass, track } from '../../../test/support/network.ts';
import { connect, follow, holdNext, refusal, requestsTo, scripted } from '../../../test/support/scripted-server.ts';
import { finished, group, inRound, playing, seat } from '../../../test/support/views.ts';
import { isMyTurn } from '../index.ts';

/** Runs a `for await` loop, whose outcome is the versions that it was given. */
function loopOver(live) {
  const loop = async () => {
    const versions = [];
    for await (const { version } of live) versions.push(version);
    return versions;
  };
  return track(loop());
}

const roundsOf = (live) => live.rounds.map(({ round }) => round);

test.each([
  [{}, true],
  [{ seats: [seat('me'), seat('rival', { out: 1 })] }, true],
  [{ seats: [seat('me', { out: 1 }), seat('rival')] }, false],
  [{ you: { seat: 1, gesture: 'rock' } }, false],
  [{ you: null }, false],
  [{ status: 'waiting' }, false],
  [{ status: 'finished' }, false],
])('with %j, isMyTurn is %s', (more, expected) => {
  expect(isMyTurn(playing('a', 1, more))).toBe(expected);
});

describe.each([
  ["on a match's own socket", (client) => client],
  ['of a session', async (client) => (await connect(client)).session],
])('a live match %s', (_, sourceOf) => {
  async function following(makeView = () => playing('a')) {
    const { server, network, client } = scripted(() => [makeView()]);
    return { server, network, live: await follow(await sourceOf(client), 'a') };
  }

  test('takes each newer view of its match, and no other', async () => {
    const { server, live } = await following();
    const seen = [];
    live.subscribe(() => seen.push(live.match.version));
    await server.send(playing('a', 3), playing('a', 2), playing('b', 7), playing('a', 4));
    expect(seen).toEqual([3, 4]);
  });

  test('answers until with the present view, or the first that passes', async () => {
    const { server, live } = await following();
    expect(await outcomeOf(live.until(() => true))).toMatchObject({ version: 1 });
    const isSecond = vi.fn(({ version }) => version >= 2);
    const second = track(live.until(isSecond));
    await server.change(playing('a', 2), playing('a', 3));
    expect(second.outcome.version).toBe(2);
    expect(isSecond).toHaveBeenCalledTimes(2);
  });

  test('gives a loop each version once, up to the finish, and then closes', async () => {
    const { server, live } = await following();
    const loop = loopOver(live);
    for (const view of [playing('a', 2), playing('a', 2), finished('a', 3)]) await server.change(view);
    expect(loop.outcome).toEqual([1, 2, 3]);
    expect(await outcomeOf(live.until(() => false))).toMatchObject({ code: 'closed' });
    expect(await outcomeOf(live.until(() => true))).toMatchObject({ version: 3 });
    expect(live.error).toBeUndefined();
  });

  test('ends a loop when the player loses their seat, but not when they only move up', async () => {
    const { server, live } = await following(() => group('a', 1, ['host', 'guest', 'me']));
    const loop = loopOver(live);
    await server.change(group('a', 2, ['host', 'me']));
    await server.change(group('a', 3, ['host', 'guest']));
    expect(loop.outcome).toEqual([1, 2, 3]);
  });

  test('moves in the open round, or the one that is named, and takes the answer', async () => {
    const { server, live } = await following(() => inRound('a', 2));
    server.store(inRound('a', 3));
    expect(await outcomeOf(live.move('rock'))).toMatchObject({ round: 3 });
    expect(live.match.round).toBe(3);
    await outcomeOf(live.move('paper', 1));
    expect(requestsTo(server.move)).toMatchObject([
      { match: 'a', round: 2, gesture: 'rock' },
      { match: 'a', round: 1, gesture: 'paper' },
    ]);
  });

  test('sends a move again for the same round, though the next has opened', async () => {
    const { server, live } = await following();
    server.move.mockRejectedValueOnce(refusal('rate-limited', { retryAfter: 30 }));
    const moving = track(live.move('rock'));
    await pass();
    await server.change(inRound('a', 2));
    await pass(30_000);
    expect(moving.outcome.id).toBe('a');
    expect(requestsTo(server.move)).toMatchObject([{ round: 1 }, { round: 1 }]);
  });

  test("throws a move's refusal, and carries on", async () => {
    const { server, live } = await following();
    server.move.mockRejectedValue(refusal('unknown-gesture'));
    expect(await outcomeOf(live.move('pen'))).toMatchObject({ code: 'unknown-gesture', status: 400 });
    expect(live).toMatchObject({ online: true, error: undefined });
  });

  test('fetches only rounds that it has missed, and shows no view ahead of its rounds', async () => {
    const { server, live } = await following();
    await server.change(inRound('a', 2), inRound('a', 2));
    expect(server.listRounds).not.toHaveBeenCalled();
    server.listRounds.mockRejectedValueOnce(refusal('unavailable'));
    await server.change(inRound('a', 4), inRound('a', 5));
    expect([live.match.round, roundsOf(live)]).toEqual([2, [1]]);
    await pass(100);
    expect([live.match.round, roundsOf(live)]).toEqual([5, [1, 2, 3, 4]]);
  });

  test('is offline during an outage, and catches up after it', async () => {
    const { server, network, live } = await following();
    network.goDown();
    await pass(5000);
    expect(live).toMatchObject({ online: false, error: undefined });
    server.store(finished('a'));
    network.comeBack();
    await pass(3000);
    expect(live).toMatchObject({ online: true, match: { status: 'finished' } });
  });

  test.each([
    ['rewound', (server) => server.store(playing('a', 4))],
    ['not-found', (server) => server.matches.clear()],
  ])('ends as %s when a restore has undone what it was shown', async (code, restore) => {
    const { server, network, live } = await following(() => playing('a', 5));
    restore(server);
    network.dropSockets();
    await pass(1000);
    expect(live).toMatchObject({ online: false, error: { code }, match: { version: 5 } });
    expect(await outcomeOf(live.until(() => true))).toBe(live.error);
  });

  test('does not take a late answer for a restore', async () => {
    const { server, client } = scripted(() => [playing('a')]);
    const source = await sourceOf(client);
    const answerRead = holdNext(server.read);
    const live = await follow(source, 'a');
    await server.change(playing('a', 2));
    await answerRead(playing('a', 1));
    expect(live).toMatchObject({ error: undefined, match: { version: 2 } });
  });

  test('once closed, takes no view and gives up its move', async () => {
    const { server, live } = await following();
    server.move.mockRejectedValue(refusal('unavailable'));
    const moving = track(live.move('rock'));
    await pass();
    live.close();
    await server.change(playing('a', 2));
    expect([moving.outcome.code, live.match.version]).toEqual(['closed', 1]);
  });

  test('once closed, is not changed by an answer that was on its way', async () => {
    const { server, live } = await following();
    const answerMove = holdNext(server.move);
    await outcomeOf(live.move('rock'));
    live.close();
    await answerMove(playing('a', 2));
    expect(live.match.version).toBe(1);
  });

  test("has a subscribe that works without its object, as React's useSyncExternalStore calls it", async () => {
    const { server, live } = await following();
    const { subscribe } = live;
    const listener = vi.fn();
    const unsubscribe = subscribe(listener);
    await server.change(playing('a', 2));
    unsubscribe();
    await server.change(playing('a', 3));
    expect(listener).toHaveBeenCalledTimes(1);
  });
});

describe("a session's live match", () => {
  test("starts from the session's view if that is newer than the one given, with no read", async () => {
    const { server, client } = scripted(() => [playing('a', 2)]);
    const live = await follow((await connect(client)).session, playing('a', 1));
    expect(live.match.version).toBe(2);
    expect(server.read).not.toHaveBeenCalled();
  });

  test.each([
    ['an id', () => 'a'],
    ['an old view', () => playing('a')],
  ])('that is given %s of a match which the session does not have reads it once', async (_, given) => {
    const { server, client } = scripted(() => [finished('a')]);
    const live = await follow((await connect(client)).session, given());
    expect(live.match.status).toBe('finished');
    expect(server.read).toHaveBeenCalledTimes(1);
  });

  test('is read again after a drop only if its match has finished, since a rematch may have been offered', async () => {
    const { server, network, client } = scripted(() => [finished('a', 9), playing('b')]);
    const { session } = await connect(client);
    const [over] = [await follow(session, 'a'), await follow(session, 'b')];
    server.read.mockClear();
    server.store(finished('a', 10, { finishedAt: '2020-01-01T00:00:00.000Z' }));
    holdNext(server.listOpen);
    network.dropSockets();
    await pass(1000);
    expect(over.match.version).toBe(10);
    expect(requestsTo(server.read)).toMatchObject([{ match: 'a' }]);
  });

  test('gives the session the answer to its move', async () => {
    const { server, network, client } = scripted(() => [playing('a')]);
    network.blocksSockets = true;
    const { session } = await connect(client);
    server.store(playing('a', 2));
    await outcomeOf((await follow(session, playing('a'))).move('rock'));
    expect(session.matches.get('a').version).toBe(2);
  });

  test('ends with its session, even if that has ended first', async () => {
    const { client } = scripted(() => [playing('a')]);
    const { session } = await connect(client);
    const before = await follow(session, playing('a'));
    session.close();
    const after = await follow(session, playing('a'));
    expect([before.error.code, after.error.code]).toEqual(['closed', 'closed']);
  });

  test('that has been closed is given no error when its session ends', async () => {
    const { server, client } = scripted(() => [playing('a')]);
    const { session } = await connect(client);
    const live = await follow(session, 'a');
    live.close();
    await server.endToken('me');
    expect([session.error.code, live.error]).toEqual(['unauthorized', undefined]);
  });
});
