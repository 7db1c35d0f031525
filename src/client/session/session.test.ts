// What a session makes of the views that it is shown.
import { describe, expect, test, vi } from 'vitest';
import { outcomeOf, pass, track } from '../../../test/support/network.ts';
import { connect, holdNext, refusal, scripted } from '../../../test/support/scripted-server.ts';
import { challenge, finished, group, playing, waiting } from '../../../test/support/views.ts';

async function connected(makeViews) {
  const { server, network, client } = scripted(makeViews);
  return { server, network, ...(await connect(client)) };
}

const idsIn = (session) => [...session.matches.keys()].sort();

describe('connecting', () => {
  test('reports what is open, and needs no request', async () => {
    const { network, session, events } = await connected(() => [playing('a'), waiting('b'), challenge('c')]);
    await pass(5000);
    expect(events).toEqual(['start a', 'challenge c']);
    expect(idsIn(session)).toEqual(['a', 'b', 'c']);
    expect(network.requests).toEqual([]);
    expect(network.sockets[0].sent).toEqual([{ type: 'hello', token: 'me' }]);
  });

  test('is ready at the welcome, even with no match', async () => {
    const { server, client } = scripted();
    const welcome = holdNext(server.hello);
    const ready = track((await connect(client)).session.ready());
    await pass();
    expect(ready.outcome).toBe('pending');
    await welcome();
    expect(ready.outcome).toBeUndefined();
  });

  test('forgets a greeting that was cut short', async () => {
    const { server, network, client } = scripted();
    holdNext(server.hello);
    const { events } = await connect(client);
    network.sockets[0].deliver({ type: 'match', match: playing('a') });
    network.dropSockets();
    await pass(1000);
    expect(events).toEqual([]);
  });

  test.each(['unauthorized', 'banned'])('ends for good if the hello is refused as %s', async (code) => {
    const { server, network, client } = scripted();
    server.hello.mockRejectedValue(refusal(code));
    const { session } = await connect(client);
    expect(await outcomeOf(session.ready(), 5000)).toMatchObject({ code });
    expect(session).toMatchObject({ online: false, error: { code } });
    expect([network.sockets.length, network.requests]).toEqual([1, []]);
  });

  test('is tried again if the hello is refused for now', async () => {
    const { server, client } = scripted();
    server.hello.mockRejectedValueOnce(refusal('unavailable'));
    const { session, events } = await connect(client);
    await pass(410);
    await server.change(playing('a'));
    expect([session.error, events]).toEqual([undefined, ['start a']]);
  });

  test('with no token says hello with an empty one, for the server to refuse', async () => {
    const { network, client } = scripted();
    client.token = undefined;
    await connect(client);
    expect(network.sockets[0].sent).toEqual([{ type: 'hello', token: '' }]);
  });
});

describe('events', () => {
  test('come once for each change of status, and matches has the newest unfinished view', async () => {
    const { server, session, events } = await connected();
    await server.send(challenge('a', 1), challenge('a', 2), playing('a', 3), playing('a', 5), playing('a', 4));
    expect(session.matches.get('a').version).toBe(5);
    await server.send(finished('a', 6), finished('a', 6), finished('a', 7));
    expect(events).toEqual(['challenge a', 'start a', 'finish a']);
    expect(idsIn(session)).toEqual([]);
  });

  test('include the finish of a challenge that is withdrawn, whatever the clocks say', async () => {
    const { server, events } = await connected(() => [challenge('a')]);
    await server.send(finished('a', 2, { you: null, finishedAt: '2020-01-01T00:00:00.000Z' }));
    expect(events).toEqual(['challenge a', 'finish a']);
  });

  test('leave out a match that is only watched', async () => {
    const { server, session, events } = await connected();
    await server.send(playing('a', 1, { you: null }), finished('b', 2, { you: null }));
    expect([events, idsIn(session)]).toEqual([[], []]);
  });

  test("leave out a finish from before the session, though the server's clock is years off", async () => {
    const { server, events } = await connected();
    await pass(5000);
    const serverTime = '2040-01-01T00:00:10.000Z';
    await server.send(finished('before', 2, { serverTime, finishedAt: '2040-01-01T00:00:04.999Z' }));
    await server.send(finished('since', 2, { serverTime, finishedAt: '2040-01-01T00:00:05.000Z' }));
    expect(events).toEqual(['finish since']);
  });

  test('remember the last 1,000 finishes, and no more', async () => {
    const { server, events } = await connected();
    await server.send(...Array.from({ length: 1001 }, (_, at) => finished(`m${at}`)));
    await server.send(finished('m1'), finished('m0'));
    expect(events.slice(1001)).toEqual(['finish m0']);
  });

  test('reach a handler until it is stopped, and only once the session has the view', async () => {
    const { server, session } = await connected();
    const seen = [];
    const stop = session.on('start', ({ id }) => seen.push(session.matches.get(id).id));
    await server.send(playing('a'));
    stop();
    await server.send(playing('b'));
    expect(seen).toEqual(['a']);
  });
});

test('a subscriber is called when matches or online has changed, and at no other time', async () => {
  const { server, session } = await connected(() => [playing('a', 2)]);
  const { subscribe } = session;
  const listener = vi.fn();
  const unsubscribe = subscribe(listener);
  await server.send(playing('a', 1), playing('b', 1, { you: null }), group('c', 1, ['host']));
  await outcomeOf(session.resign('nope'));
  expect(listener).not.toHaveBeenCalled();
  await server.send(playing('a', 3));
  expect(listener).toHaveBeenCalledTimes(1);
  server.act.mockRejectedValueOnce(refusal('unavailable'));
  await outcomeOf(session.resign('a'));
  expect(listener).toHaveBeenCalledTimes(2);
  unsubscribe();
  session.close();
  expect(listener).toHaveBeenCalledTimes(2);
});

test('a group that the player leaves goes with no finish, and only a newer view seats them again', async () => {
  const { server, session, events } = await connected(() => [group('a', 2, ['host', 'me'])]);
  const sizes = [];
  session.subscribe(() => sizes.push(session.matches.size));
  await server.send(group('a', 3, ['host']), group('a', 2, ['host', 'me']));
  expect(sizes).toEqual([0]);
  await server.send(group('a', 4, ['host', 'me']), group('a', 3, ['host']));
  expect([sizes, events]).toEqual([[0, 1], []]);
});

test('a late view does not bring a finished match back to life', async () => {
  const { server, session, events } = await connected(() => [playing('a')]);
  await server.change(finished('a'));
  await server.send(playing('a', 2));
  await pass(1000);
  expect([events, idsIn(session)]).toEqual([['start a', 'finish a'], []]);
  expect(server.read).toHaveBeenCalledTimes(1);
});

test('a session is online from the start, and a failure that comes after it has been closed is no error', async () => {
  const { server, network, client } = scripted();
  network.blocksSockets = true;
  const answerPoll = holdNext(server.listOpen);
  const { session } = await connect(client);
  expect(session.online).toBe(true);
  session.close();
  await answerPoll({ items: [] });
  expect(session.error).toBeUndefined();
});

test('an answer with the same version replaces the view, which has an older serverTime', async () => {
  const { session } = await connected(() => [playing('a')]);
  await pass(1000);
  const answer = await outcomeOf(session.move('a', 1, 'rock'));
  expect(session.matches.get('a')).toEqual(answer);
});
