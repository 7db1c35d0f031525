import { expect, test } from 'vitest';
import { GroupNarrator } from '../../src/cli/game/group/narrator.ts';
import { PairNarrator } from '../../src/cli/game/pair/narrator.ts';
import { builtIn } from '../../src/core/index.ts';
import { ADMIN_KEY, backend, onReadyStores, playGroupRound } from '../support/backend.ts';

const GONE = { status: 404, body: { code: 'not-found', detail: 'That player can no longer play on this server.' } };

const serverOn = (db) => backend(db, { adminKey: ADMIN_KEY, limits: false });
const ban = (server, { id }) => server.admin.updatePlayer(id, { banned: true });

onReadyStores((database) => {
  const start = async () => serverOn(await database());

  test('a match says that an erasure ended it, and whose seat is erased', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    await server.admin.updatePlayer(a.id, { name: 'deleted player' });
    const resigned = await b.resign((await b.join((await a.createMatch()).you.invite)).id);
    expect(JSON.stringify(resigned)).not.toMatch(/evicted|erased|offeredTo/);

    await server.admin.erasePlayer(b.id);
    const match = await a.match(id);
    expect(match).toMatchObject({ evicted: true, result: { winner: 1, by: 'resignation' } });
    expect(match.seats.map(({ name, erased }) => [name, erased])).toEqual([
      ['deleted player', undefined],
      ['deleted player', true],
    ]);
    const { items } = await a.listMatches();
    expect(items.map(({ evicted, seats }) => [evicted, seats[1].erased])).toEqual([
      [undefined, true],
      [true, true],
    ]);
    expect((await server.admin.results()).items.find((result) => result.id === id)).toMatchObject({
      evicted: true,
      seats: [{}, { erased: true }],
    });
  });

  test('an offer that has ended says whom it was for, and whether it was their choice', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    await a.resign(id);
    const offer = await a.rematch(id);
    expect(offer).not.toHaveProperty('offeredTo');
    const declined = await b.cancel(offer.id);
    expect([declined.offeredTo, declined.reservedFor, declined.evicted]).toEqual([
      { id: b.id, name: 'b' },
      null,
      undefined,
    ]);

    const accepted = await b.accept((await a.createMatch({ opponent: b.id })).id);
    expect(await b.resign(accepted.id)).not.toHaveProperty('offeredTo');

    const toThem = await a.createMatch({ opponent: b.id });
    const fromThem = await b.createMatch({ opponent: a.id });
    await server.admin.erasePlayer(b.id);
    expect([await a.match(toThem.id), await a.match(fromThem.id)]).toMatchObject([
      { cancelled: 'declined', evicted: true, offeredTo: { id: b.id, name: 'deleted player', erased: true } },
      { cancelled: 'withdrawn', evicted: true, offeredTo: { id: a.id, name: 'a' } },
    ]);
  });

  test('a ban is not shown as an erasure, and a rematch or a challenge is refused in words for a player', async () => {
    const server = await start();
    const { a, b, id } = await server.pair();
    const post = (path, body) => server.raw('POST', path, { token: a.token, body: JSON.stringify(body) });
    const refusals = async () => [
      await post(`/v1/matches/${id}/rematch`, {}),
      await post('/v1/matches', { opponent: b.id }),
    ];
    await ban(server, b);
    const { evicted, seats } = await a.match(id);
    expect([evicted, seats[1].erased]).toEqual([true, undefined]);
    expect(await refusals()).toMatchObject([GONE, GONE]);
    await server.admin.erasePlayer(b.id);
    expect(await refusals()).toMatchObject([GONE, GONE]);
  });

  test('a group is marked only if the eviction is what ends it', async () => {
    const server = await start();
    const waiting = await server.group(2);
    await ban(server, waiting.host);
    expect(await server.watcher.match(waiting.id)).toMatchObject({ cancelled: 'withdrawn', evicted: true });

    const { players, id } = await server.group(3, { capacity: 3 });
    await ban(server, players[2]);
    expect(await server.watcher.match(id)).not.toHaveProperty('evicted');
    await ban(server, players[1]);
    expect(await server.watcher.match(id)).toMatchObject({ evicted: true, result: { winner: 1, by: 'resignation' } });

    const played = await server.group(3, { capacity: 3 });
    await playGroupRound(played, 1, ['paper', 'rock']);
    await ban(server, played.players[2]);
    const { result, evicted } = await server.watcher.match(played.id);
    expect([result.by, evicted]).toEqual(['score', undefined]);
  });
});

/** What the terminal says of these views of a match, in which no round is decided. */
function narrate(Narrator, views) {
  const lines = [];
  const narrator = new Narrator(builtIn('classic'), { say: (line) => lines.push(line) });
  for (const view of views) narrator.tell(view, []);
  narrator.close(views.at(-1));
  return lines;
}

test('the terminal does not say that a banned opponent resigned', async () => {
  const server = await serverOn(':memory:');
  const { a, b, id } = await server.pair();
  await ban(server, b);
  expect(narrate(PairNarrator, [await a.match(id)])).toContain('b is no longer on this server. You win the match!');
});

test('the terminal tells who has resigned from a group, and who is gone', async () => {
  const server = await serverOn(':memory:');
  const { players, host, id } = await server.group(4, { capacity: 4 });
  const views = [];
  for (const step of [
    () => players[1].resign(id),
    () => server.admin.erasePlayer(players[2].id),
    () => ban(server, players[3]),
  ]) {
    await step();
    views.push(await host.match(id));
  }
  expect(narrate(GroupNarrator, views).slice(-5)).toEqual([
    'p2 has resigned, and is out.',
    'deleted player is no longer on this server, and is out.',
    'p4 has left, and is out.',
    '',
    'You are the winner. The last rival is no longer on this server.',
  ]);
});
