import { expect, test } from 'vitest';
import { outcomeOf, pass } from '../../../test/support/network.ts';
import {
  connect,
  gapsBetween,
  holdNext,
  refusal,
  requestsTo,
  scripted,
} from '../../../test/support/scripted-server.ts';
import { challenge, finished, playing, seat, waiting } from '../../../test/support/views.ts';

function blocked(makeViews) {
  const parts = scripted(makeViews);
  parts.network.blocksSockets = true;
  return parts;
}

test('where sockets are blocked, a session asks once a second, and misses nothing', async () => {
  const { server, client } = blocked(() => [playing('a'), challenge('b')]);
  const { session, events } = await connect(client);
  expect(await outcomeOf(session.ready())).toBeUndefined();
  await pass(1500);
  server.store(finished('a'), playing('b', 2), finished('brief'));
  await pass(1500);
  expect(events).toEqual(['start a', 'challenge b', 'start b', 'finish a', 'finish brief']);
  expect(gapsBetween(requestsTo(server.listOpen))).toEqual([1000, 1000, 1000]);
  expect(session.online).toBe(true);
});

test('it reads every page of matches, with a pause between, but only the newest 20 challenges', async () => {
  const challenges = () => Array.from({ length: 21 }, (_, at) => challenge(`c${at}`));
  const { server, client } = blocked(() => [waiting('a'), waiting('b'), waiting('c'), ...challenges()]);
  server.pageSize = 1;
  const { session } = await connect(client);
  await pass(400);
  expect(requestsTo(server.listOpen).map(({ at }) => at)).toEqual([0, 200, 400]);
  expect(session.matches.size).toBe(23);
});

test('it shows that the player is there by reading their matches at first, and again if they are away', async () => {
  const rivalIsAway = { seats: [seat('me'), seat('rival', { away: true })] };
  const { server, client } = blocked(() => [playing('a', 1, rivalIsAway), challenge('b')]);
  await connect(client);
  await pass(2500);
  server.store(playing('a', 2, { seats: [seat('me', { away: true }), seat('rival')] }));
  await pass(500);
  expect(requestsTo(server.read)).toMatchObject([
    { match: 'a', at: 0 },
    { match: 'a', at: 3000 },
  ]);
});

test('it stops when the socket is back, and starts again when that drops', async () => {
  const { server, network, client } = blocked();
  await connect(client);
  network.blocksSockets = false;
  await pass(5000);
  network.dropSockets();
  await pass(5000);
  expect(requestsTo(server.listOpen)).toMatchObject([{ at: 0 }, { at: 5000 }]);
});

test('a poll that is failing is given up when the socket is back, and casts no doubt on the greeting', async () => {
  const { server, network, client } = blocked(() => [playing('a')]);
  server.listOpen.mockRejectedValue(refusal('unavailable', { retryAfter: 2 }));
  const { session } = await connect(client);
  expect(session.online).toBe(false);
  network.blocksSockets = false;
  await pass(410);
  expect(session.online).toBe(true);
  await pass(5000);
  expect(network.requests).toHaveLength(1);
  expect(server.read).not.toHaveBeenCalled();
});

test('a match that starts and ends while a poll is on its way is still reported', async () => {
  const { server, client } = blocked();
  const answerPoll = holdNext(server.listOpen);
  const { events } = await connect(client);
  await pass(100);
  server.store(finished('a'));
  await pass(100);
  await answerPoll({ items: [] });
  await pass(1000);
  expect(events).toEqual(['finish a']);
});

test('a closed session polls no more', async () => {
  const { network, client } = blocked();
  (await connect(client)).session.close();
  const [requests, sockets] = [network.requests.length, network.sockets.length];
  await pass(5000);
  expect([network.requests.length, network.sockets.length]).toEqual([requests, sockets]);
});
