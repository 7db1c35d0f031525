// How a session finds out what has happened while it had no socket.
import { describe, expect, test } from 'vitest';
import { elapsed, pass } from '../../../test/support/network.ts';
import {
  connect,
  gapsBetween,
  holdNext,
  refusal,
  requestsTo,
  scripted,
} from '../../../test/support/scripted-server.ts';
import { challenge, finished, group, playing } from '../../../test/support/views.ts';

const LONG_AGO = '2020-01-01T00:00:00.000Z';

const many = (length, make) => Array.from({ length }, (_, at) => make(`m${at}`, at));

/** A session whose events so far have been cleared. Its polls get no answer, so only greetings make it catch up. */
async function connected(makeViews) {
  const { server, network, client } = scripted(makeViews);
  server.listOpen.mockReturnValue(new Promise(() => {}));
  const { session, events } = await connect(client);
  events.length = 0;
  async function reconnect(msAfter = 0) {
    network.dropSockets();
    const giveUpAt = elapsed() + 3000;
    while (network.openSockets.length === 0 && elapsed() < giveUpAt) await pass(10);
    await pass(msAfter);
  }
  return { server, network, session, events, reconnect };
}

describe('finishes', () => {
  test('are each reported, and the list is read only as far as a page with none that was missed', async () => {
    const { server, events, reconnect } = await connected(() =>
      many(60, (id) => finished(`old ${id}`, 9, { finishedAt: LONG_AGO })),
    );
    server.store(...many(25, (id) => finished(id)));
    await reconnect(5000);
    const expected = many(25, (id) => `finish ${id}`);
    expect(events).toEqual([...expected.slice(5), ...expected.slice(0, 5)]);
    expect(gapsBetween(requestsTo(server.listFinished))).toEqual([200, 200]);
  });

  test.each([
    [32, 20],
    [33, 2],
  ])('are looked for, by a player in a group of %i, with a first page of %i', async (size, limit) => {
    const { server, reconnect } = await connected(() => [group('room', 1, ['me', ...many(size - 1, String)])]);
    await reconnect(1000);
    expect(requestsTo(server.listFinished).map((request) => Number(request.limit))).toEqual([limit]);
  });

  test('are looked for only since the socket was last heard', async () => {
    const { server, network, reconnect } = await connected();
    await pass(1000);
    await server.change(...many(25, (id) => finished(id)));
    await pass(1000);
    network.sockets[0].deliver({ type: 'ping' });
    await reconnect(5000);
    expect(server.listFinished).toHaveBeenCalledTimes(1);
  });

  test('are found though the socket fell silent long before it dropped', async () => {
    const { server, network, events } = await connected();
    network.silenceSockets();
    await pass(1000);
    server.store(finished('a'));
    await pass(45_000);
    expect(events).toEqual(['finish a']);
  });

  test('are looked for from the earliest of several drops that come during one search', async () => {
    const { server, events, reconnect } = await connected();
    const answerList = holdNext(server.listFinished);
    await reconnect(100);
    server.store(finished('a'));
    await reconnect(100);
    await reconnect(100);
    expect(server.listFinished).toHaveBeenCalledTimes(1);
    await answerList({ items: [] });
    expect(events).toEqual(['finish a']);
  });

  test('that are listed need no read', async () => {
    const { server, events, reconnect } = await connected(() => [playing('a'), playing('b')]);
    server.store(finished('a'));
    await reconnect(1000);
    expect(events).toEqual(['finish a']);
    expect(server.read).not.toHaveBeenCalled();
  });

  test('go on from the page that has failed', async () => {
    const { server, events, reconnect } = await connected();
    server.store(...many(25, (id) => finished(id)));
    await reconnect();
    server.listFinished.mockRejectedValueOnce(refusal('rate-limited', { retryAfter: 10 }));
    await pass(11_000);
    expect(events).toHaveLength(25);
    expect(requestsTo(server.listFinished).map(({ cursor }) => cursor)).toEqual([undefined, '20', '20']);
  });
});

describe('challenges that a greeting leaves out', () => {
  /** The session has heard of `count` challenges, made a second apart. The server has 100 older ones too. */
  async function challenged(count) {
    const parts = await connected();
    const all = many(100 + count, (id, at) => challenge(id, 1, { createdAt: new Date(at * 1000).toISOString() }));
    parts.server.store(...all);
    await parts.server.send(...all.slice(100));
    parts.events.length = 0;
    return parts;
  }

  test('are read one by one, with a pause between, if there are up to 20', async () => {
    const { server, reconnect } = await challenged(40);
    await reconnect(1000);
    expect(gapsBetween(requestsTo(server.read))).toEqual(Array(19).fill(20));
    expect(server.listChallenges).not.toHaveBeenCalled();
  });

  test('are confirmed from the list if there are more, as far back as the oldest of them', async () => {
    const { server, session, reconnect } = await challenged(60);
    await reconnect(5000);
    expect(server.read).not.toHaveBeenCalled();
    expect(server.listChallenges).toHaveBeenCalledTimes(4);
    expect(session.matches.size).toBe(60);
  });

  test('take few requests when there are 1,000, and those that have gone are found', async () => {
    const { server, session, events, reconnect } = await challenged(1000);
    server.pageSize = 100;
    const withdrawn = many(25, (_, at) => finished(`m${100 + at * 40}`, 2, { you: null }));
    server.store(...withdrawn);
    await reconnect(5000);
    expect(events).toEqual(withdrawn.map(({ id }) => `finish ${id}`));
    expect(session.matches.size).toBe(975);
    expect([server.listChallenges.mock.calls.length, server.read.mock.calls.length]).toEqual([10, 25]);
  });

  test("are not looked for when it is the player's own matches that are in doubt", async () => {
    const { server, session, reconnect } = await connected(() => many(21, (id) => playing(id)));
    server.matches.clear();
    await reconnect(1000);
    expect(server.listChallenges).not.toHaveBeenCalled();
    expect(session.matches.size).toBe(0);
  });
});

describe('after a restore', () => {
  test('a match goes back to its earlier version', async () => {
    const { server, session, reconnect } = await connected(() => [playing('a', 5)]);
    server.store(playing('a', 2));
    await reconnect();
    expect(session.matches.get('a').version).toBe(2);
  });

  test('a match that never was is dropped with no finish, and subscribers are told', async () => {
    const { server, session, events, reconnect } = await connected(() => [playing('a')]);
    const sizes = [];
    session.subscribe(() => sizes.push(session.matches.size));
    server.matches.clear();
    await reconnect();
    expect([sizes.at(-1), events, session.error]).toEqual([0, [], undefined]);
  });

  test.each([2, 12])(
    'a finished match that is in play at version %i is followed to a second finish',
    async (version) => {
      const { server, events, reconnect } = await connected();
      await server.change(playing('a'), finished('a', 9));
      server.store(playing('a', version));
      await reconnect();
      await server.change(finished('a', version + 1));
      expect(events).toEqual(['start a', 'finish a', 'start a', 'finish a']);
    },
  );

  test('a match that has finished anew is reported again', async () => {
    const { server, events, reconnect } = await connected();
    await server.change(finished('a', 9));
    await pass(1000);
    server.store(finished('a', 5));
    await reconnect();
    expect(events).toEqual(['finish a', 'finish a']);
  });

  test('a match that has finished at a lower version than it had is read, and reported', async () => {
    const { server, session, events, reconnect } = await connected(() => [playing('a', 5)]);
    server.store(finished('a', 3));
    await reconnect();
    expect([events, session.matches.size]).toEqual([['finish a'], 0]);
  });

  test('a group goes back to before the player left it and joined again', async () => {
    const { server, session, reconnect } = await connected(() => [group('a', 2, ['host', 'me'])]);
    await server.send(group('a', 3, ['host']), group('a', 4, ['host', 'me']));
    await reconnect();
    expect(session.matches.get('a').version).toBe(2);
  });
});

test('a read that is overtaken by news is not taken for a restore', async () => {
  const { server, session, events, reconnect } = await connected(() => [playing('a', 2)]);
  const answerRead = holdNext(server.read);
  server.store(playing('a', 1));
  await reconnect();
  await server.change(playing('a', 3));
  await answerRead(playing('a', 2));
  expect([session.matches.get('a').version, events]).toEqual([3, []]);
});

test('a match that a later greeting has shown is no longer read', async () => {
  const { server, reconnect } = await connected(() => [playing('a'), playing('b')]);
  const shown = [...server.matches.values()];
  server.matches.clear();
  server.read.mockRejectedValueOnce(refusal('unavailable', { retryAfter: 2 }));
  await reconnect();
  server.store(...shown);
  await reconnect(5000);
  expect(requestsTo(server.read)).toMatchObject([{ match: 'b' }, { match: 'b' }]);
});

test('a refusal that will not pass ends the session', async () => {
  const { server, session, reconnect } = await connected(() => [playing('a')]);
  server.matches.clear();
  server.read.mockRejectedValue(refusal('forbidden'));
  await reconnect();
  expect(session.error.code).toBe('forbidden');
});
