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

  test('drops a group that it is removed from, whatever comes late, and can join again', async () => {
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
    expect([await ask(`join ${invite} true`), await ask('count')]).toEqual(['3', '1']);
    expect([events.finished, events.failed]).toEqual([[], []]);
  });

  test('raises no finish for a group that it was removed from during a break', async () => {
    const { ask, events, host, id, player, proxy } = await asGuest();
    const waiting = ask(`nextSeat ${id}`);
    await ask(`read ${id}`);
    await proxy.drop(() => host.cancel(id, { player: player.id }).then(() => host.cancel(id)));
    expect([await waiting, await ask('count'), events.finished]).toEqual(['-', '0', []]);
  });
});
