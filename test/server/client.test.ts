import { expect, onTestFinished, test } from 'vitest';
import { Client, isMyTurn } from '../../src/client/index.ts';
import { backend, playRound, refused, serve, sqlite } from '../support/backend.ts';
import { relay } from '../support/proxies.ts';

function follow(client, match, options) {
  const live = client.live(match, options);
  onTestFinished(() => live.close());
  return live;
}

test('a live match carries on through kill -9, resending its move and checking every commitment', async () => {
  const db = await sqlite();
  const server = await serve(db);
  const player = await server.player();
  const live = follow(player, await player.createMatch({ bot: 'champion', rounds: 6 }));
  for await (const match of live) {
    if (!isMyTurn(match)) continue;
    if (match.round === 3) {
      await server.stop('SIGKILL');
      live.until(() => !live.online).then(() => serve(db, [], { port: server.port }));
    }
    await live.move('rock');
  }
  expect(live.rounds.map(({ round, verified }) => verified && round)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('a silent connection is replaced, and the rounds that it missed are fetched', async () => {
  const server = await backend(await sqlite());
  const game = await server.pair({ rounds: 5 });
  const link = await relay(server.url);
  const live = follow(new Client(link.url, { token: game.a.token }), game.id, { silenceMs: 300 });
  await live.until(isMyTurn);
  link.set('frozen');
  for (const round of [1, 2, 3]) await playRound(game, round, 'rock', 'paper');
  link.set('up');
  expect((await live.until(({ round }) => round === 4)).you.seat).toBe(1);
  expect(live.rounds.map(({ round }) => round)).toEqual([1, 2, 3]);
});

test('a gesture that does not match its commitment is an error', async () => {
  const player = await (await backend(await sqlite())).player();
  const match = await player.createMatch({ bot: 'random' });
  match.seats[1].commitment = '0'.repeat(64);
  expect(await refused(follow(player, match).move('rock'))).toBe('broken-commitment');
});

test('watchers follow a match with or without a token', async () => {
  const server = await backend(await sqlite());
  const game = await server.pair({ firstTo: 1 });
  const lives = [follow(server.watcher, game.id), follow(await server.player(), game.id)];
  await Promise.all(lives.map((live) => live.until(() => true)));
  await playRound(game, 1, 'rock', 'paper');
  for (const live of lives) expect((await live.until(({ result }) => result)).you).toBeNull();
});

test('a watcher who joins is given the seat', async () => {
  const server = await backend(await sqlite());
  const [owner, guest] = [await server.player(), await server.player()];
  const { id, you } = await owner.createMatch();
  const live = follow(guest, id);
  await live.until(() => true);
  await guest.join(you.invite);
  expect((await live.until(isMyTurn)).you.seat).toBe(2);
});

test('a missing match or an unknown token ends a live match with its code', async () => {
  const server = await backend(await sqlite());
  const { id } = await server.pair();
  expect(await refused(follow(server.watcher, 'nope').until(() => true))).toBe('not-found');
  expect(await refused(follow(server.as({ token: 'stale' }), id).until(() => true))).toBe('unauthorized');
});

test("a base URL's path is kept", () => {
  expect(new URL('v1/me', new Client('https://example.com/games/rps').url).pathname).toBe('/games/rps/v1/me');
});
