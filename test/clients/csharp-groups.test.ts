import { describe, expect, test } from 'vitest';
import { backend, playGroupRound, sqlite, tools } from '../support/backend.ts';
import { puppets } from './puppet.ts';
import { recordingProxy } from './recording-proxy.ts';

const puppet = puppets();

/** A game whose player has joined a waiting group of two, as its third seat. */
async function asGuest() {
  const server = await backend(await sqlite());
  const [group, player] = [await server.group(2), await server.player()];
  const proxy = await recordingProxy(server.url);
  const game = await puppet(proxy.url, player.token);
  expect(await game.ask(`join ${group.invite} false`)).toBe('invalid-request');
  expect(await game.ask(`join ${group.invite} true`)).toBe('3');
  return { ...game, ...group, player, proxy };
}

test.skipIf(!tools.mono)('the C# client brings rules of its own, and is told their faults', async () => {
  const server = await backend(await sqlite());
  const { ask } = await puppet(server.url, (await server.player()).token);
  expect(await ask('own 1/2')).toBe('True Big "fire" burns 1/2');
  expect(await ask('own nobody')).toMatch(/^invalid-rules .*nobody/);
  expect(await ask(`own ${'x'.repeat(17_000)}`)).toBe('too-large');
});

describe.skipIf(!tools.mono)('the C# client in a group', () => {
  test.for(['session', 'client'])('hosts through its %s, removes a player, and plays until it is safe', async (by) => {
    const server = await backend(await sqlite());
    const host = await server.player();
    const { ask, events } = await puppet(server.url, host.token);
    const [id, invite] = (await ask('host loser 5')).split(' ');
    expect(await ask(`${by}Start ${id}`)).toBe('too-few-players');
    const guests = [await server.player(), await server.player(), await server.player()];
    for (const guest of guests) await guest.join(invite, { groups: true });
    expect(await ask(`${by}Remove ${id} ${guests.pop().id}`)).toBe('3');
    expect(await ask(`${by}Start ${id}`)).toBe('playing');
    expect(await ask(`describe ${id}`)).toBe('loser of 5, turn True, out -,-,-');

    const group = { players: [host, ...guests], id };
    await playGroupRound(group, 1, ['paper', 'rock', 'rock']);
    expect(await ask(`describe ${id}`)).toBe('loser of 5, turn False, out 1,-,-');
    await playGroupRound(group, 2, [null, 'rock', 'scissors']);
    expect(await ask(`ending ${id}`)).toBe('-,rock,scissors nets -,1,-1 loser 3');
    await expect.poll(() => events.finished).toEqual([id]);
  });

  test('joins and leaves by HTTP', async () => {
    const server = await backend(await sqlite());
    const { host, id, invite } = await server.group(1);
    const { ask } = await puppet(server.url, (await server.player()).token);
    expect([await ask(`clientJoin ${invite}`), await ask(`clientLeave ${id}`)]).toEqual(['2', 'True']);
    expect((await host.match(id)).seats).toHaveLength(1);
  });

  test('drops a group that it is removed from, whatever comes late, and is refused after that', async () => {
    const { ask, events, host, id, invite, player, proxy } = await asGuest();
    const seated = await player.match(id);
    const waiting = ask(`nextSeat ${id}`);
    await ask(`read ${id}`);
    await host.cancel(id, { player: player.id });
    expect(await waiting).toBe('-');
    proxy.push({ type: 'match', match: seated });
    // This answer comes after the late view on the same socket, and says nothing of the group.
    expect(await ask('read unknown')).toBe('not-found');
    expect(await ask('count')).toBe('0');
    expect([await ask(`join ${invite} true`), await ask('count')]).toEqual(['removed', '0']);
    expect([events.removed, events.finished, events.failed]).toEqual([[id], [], []]);
  });

  test('can join again after leaving, which is no removal', async () => {
    const { ask, events, id, invite, player } = await asGuest();
    await player.cancel(id);
    await expect.poll(() => ask('count')).toBe('0');
    expect([await ask(`join ${invite} true`), await ask('count'), events.removed]).toEqual(['3', '1', []]);
  });

  test.for(['session', 'client'])('only hosts, and hurries and removes during play through its %s', async (by) => {
    const server = await backend(await sqlite());
    const { ask } = await puppet(server.url, (await server.player()).token);
    const [id, invite] = (await ask('hostOnly 5')).split(' ');
    const guests = [await server.player(), await server.player(), await server.player()];
    for (const guest of guests) await guest.join(invite, { groups: true });
    await ask(`${by}Start ${id}`);
    expect(await ask(`${by}Remove ${id} ${guests[0].id}`)).toBe('4');
    expect(await ask(`whyOut ${id}`)).toBe('hosting,removal,-,- removed False,True,False,False');
    expect(await ask(`${by}Hurry ${id}`)).toBe('True');
  });

  test('is told once of a removal during play, and as a latecomer, which game to watch', async () => {
    const server = await backend(await sqlite());
    const { host, players, id, invite } = await server.group(4, { hostPlays: false });
    const guest = await puppet(server.url, players[1].token);
    await guest.ask('connect');
    await host.start(id);
    await host.cancel(id, { player: players[1].id });
    await playGroupRound({ players, id }, 1, [null, null, 'rock', 'rock']);
    await guest.ask(`read ${id}`);
    await guest.ask('count');
    expect(guest.events.removed).toEqual([id]);

    const { ask } = await puppet(server.url, (await server.player()).token);
    for (const command of ['join', 'clientJoin'])
      expect(await ask(`${command} ${invite} true`)).toBe(`match-full ${id}`);
  });

  test('takes in the view of a full room whose names are all as long as can be', async () => {
    const { ask, events, id, player, proxy } = await asGuest();
    const match = await player.match(id);
    const seats = Array.from({ length: 256 }, () => ({
      ...match.seats[0],
      out: 1,
      outBy: 'resignation',
      removed: true,
      name: '🙂'.repeat(32),
    }));
    const frame = { type: 'match', match: { ...match, seats, version: match.version + 1 } };
    expect(Buffer.byteLength(JSON.stringify(frame))).toBeGreaterThan(75_000);
    proxy.push(frame);
    await expect.poll(() => ask(`heldSeats ${id}`)).toBe('256');
    expect([events.online, events.failed]).toEqual([['True'], []]);
  });

  test('raises no finish for a group that it was removed from during a break', async () => {
    const { ask, events, host, id, player, proxy } = await asGuest();
    const waiting = ask(`nextSeat ${id}`);
    await ask(`read ${id}`);
    await proxy.drop(() => host.cancel(id, { player: player.id }).then(() => host.cancel(id)));
    expect([await waiting, await ask('count'), events.finished]).toEqual(['-', '0', []]);
  });
});
