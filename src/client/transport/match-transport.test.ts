// What is particular to `client.live`, which uses the match's own socket.
import { expect, test, vi } from 'vitest';
import { pass, SERVER_URL } from '../../../test/support/network.ts';
import { follow, holdNext, refusal, requestsTo, scripted } from '../../../test/support/scripted-server.ts';
import { group, playing } from '../../../test/support/views.ts';
import { Client } from '../index.ts';

test('a live match that is given a view needs only its socket, and one hello', async () => {
  const { server, network, client } = scripted(() => [playing('a')]);
  const live = await follow(client, playing('a'));
  await server.change(playing('a', 2));
  network.sockets[0].deliver({ type: 'ping' });
  await pass(5000);
  expect(live.match.version).toBe(2);
  expect(network.requests).toEqual([]);
  expect(network.sockets).toMatchObject([
    { url: 'ws://games.test/v1/matches/a/socket', sent: [{ type: 'hello', token: 'me' }] },
  ]);
});

test("a player is not given the watcher's views that come before the answer to their hello", async () => {
  const { server, client } = scripted(() => [playing('a')]);
  const answerHello = holdNext(server.hello);
  const live = await follow(client, playing('a'));
  await server.change(playing('a', 2));
  expect(live.match).toMatchObject({ version: 1, you: { seat: 1 } });
  await answerHello();
  expect(live.match).toMatchObject({ version: 2, you: { seat: 1 } });
});

test('a watcher with no token says no hello', async () => {
  const { server, network } = scripted(() => [playing('a', 1, { you: null })]);
  const live = await follow(new Client(SERVER_URL), 'a');
  await server.change(playing('a', 2));
  expect(live.match).toMatchObject({ version: 2, you: null });
  expect(network.sockets[0].sent).toEqual([]);
});

test('a watcher with a token says hello again only when the seats change', async () => {
  const { server, client } = scripted(() => [group('a', 2, ['host'])]);
  const live = await follow(client, group('a', 1, ['host']));
  expect(live.match.version).toBe(2);
  await server.change(group('a', 3, ['host']));
  await pass(5000);
  expect([live.match.version, server.hello.mock.calls.length]).toEqual([3, 1]);

  const answerHello = holdNext(server.hello);
  await server.change(group('a', 4, ['host', 'me']));
  expect(live.match.version).toBe(3);
  await answerHello();
  await server.change(group('a', 5, ['host', 'me', 'guest']));
  expect(live.match).toMatchObject({ version: 5, you: { seat: 2 } });
  expect(server.hello).toHaveBeenCalledTimes(2);
});

test('a watcher whose read shows them seated says hello again', async () => {
  const { server, client } = scripted(() => [group('a', 1, ['host'])]);
  const answerRead = holdNext(server.read);
  await follow(client, group('a', 1, ['host']));
  server.store(group('a', 2, ['host', 'me']));
  await answerRead(group('a', 2, ['host', 'me']));
  expect(server.hello).toHaveBeenCalledTimes(2);
});

test('a view from before the player had joined does not unseat them', async () => {
  const { server, client } = scripted(() => [group('a', 2, ['host', 'me'])]);
  const live = await follow(client, 'a');
  await server.send(group('a', 1, ['host']), { ...group('a', 3, ['host', 'me']), you: null });
  expect(live.match).toMatchObject({ version: 2, you: { seat: 2 } });
  expect(server.hello).toHaveBeenCalledTimes(1);
});

test('a hello that is refused for now is said again a second after the last refusal', async () => {
  const { server, network, client } = scripted(() => [playing('a', 2)]);
  server.hello.mockRejectedValueOnce(refusal('unavailable'));
  const live = await follow(client, playing('a'));
  expect(live.match.version).toBe(2);
  await pass(500);
  network.sockets[0].deliver({ type: 'error', ...refusal('unavailable') });
  await pass(5000);
  expect(requestsTo(server.hello)).toMatchObject([{ at: 0 }, { at: 1500 }]);
});

test('where sockets are blocked, it follows the match by HTTP', async () => {
  const { server, network, client } = scripted(() => [playing('a')]);
  network.blocksSockets = true;
  const live = await follow(client, playing('a'));
  await pass(30_000);
  server.store(playing('a', 2));
  await pass(3000);
  expect(live).toMatchObject({ online: true, match: { version: 2 } });
});

test('drops that come during a read lead to one more read', async () => {
  const { server, network, client } = scripted(() => [playing('a')]);
  const answerRead = holdNext(server.read);
  await follow(client, 'a');
  for (const _ of [1, 2, 3]) {
    network.dropSockets();
    await pass(1000);
  }
  expect(server.read).toHaveBeenCalledTimes(1);
  await answerRead(playing('a'));
  expect(server.read).toHaveBeenCalledTimes(2);
});

test('a frame shows that it is online again, before any read has', async () => {
  const { server, network, client } = scripted(() => [playing('a')]);
  const live = await follow(client, 'a');
  server.read.mockRejectedValue(refusal('unavailable', { retryAfter: 30 }));
  network.dropSockets();
  await pass();
  expect(live.online).toBe(false);
  await pass(1000);
  expect(live.online).toBe(true);
});

test('closing it leaves no socket and no timer', async () => {
  const { server, network, client } = scripted(() => [playing('a')]);
  server.hello.mockRejectedValue(refusal('unavailable'));
  (await follow(client, 'a')).close();
  await pass();
  expect([network.openSockets, vi.getTimerCount()]).toEqual([[], 0]);
});
