// A host who only hosts runs game after game over HTTP, and what was answered is checked after a restart.
import { expect } from 'vitest';
import { refused } from './databases.ts';

/** It is more than a table of 32, so its news is gathered as a large room's is. */
const SEATS = 36;

/** On a slow machine, a hurried round may run out before the next request. */
const unlessOver = (error) => (error.code === 'match-over' ? null : Promise.reject(error));

export async function openEvening(server) {
  const { host, players, id, invite } = await server.group(SEATS, { hostPlays: false, capacity: SEATS });
  const guests = players.slice(1);
  const newestAnswers = new Map();
  const removed = [];
  let game = id;

  async function keep(request) {
    const match = await request;
    if (match.version > (newestAnswers.get(match.id)?.version ?? 0)) newestAnswers.set(match.id, match);
    return match;
  }

  /** The last guest does not move, and so is hurried and then removed. That ends the game. */
  async function playGame() {
    await keep(host.start(game));
    const slow = guests.pop();
    await Promise.all(guests.map((guest, at) => keep(guest.move(game, 1, at === 0 ? 'paper' : 'rock'))));
    await keep(host.hurry(game, 1));
    if (await keep(host.cancel(game, { player: slow.id })).catch(unlessOver)) removed.push(slow);
    ({ id: game } = await keep(host.rematch(id)));
    await Promise.all(guests.map((guest) => keep(guest.join(invite, { groups: true }))));
  }

  async function playUntilServerIsGone() {
    try {
      while (guests.length > 2) await playGame();
    } catch (error) {
      if (!error.passing) throw error;
    }
  }

  async function expectStored(restarted) {
    const asHost = restarted.as(host);
    for (const newest of newestAnswers.values()) {
      const stored = await asHost.match(newest.id);
      expect(stored.version).toBeGreaterThanOrEqual(newest.version);
      if (stored.version === newest.version) expect(stored.deadline).toBe(newest.deadline);
      const lasting = newest.seats.map(({ id, name, out, outBy }) => (out ? { id, name, out, outBy } : { id }));
      expect(stored.seats.slice(0, lasting.length)).toMatchObject(lasting);
    }
    // One more game may have been made than the host was told of.
    const { rematch } = await asHost.match(game);
    expect((await asHost.preview(invite)).id).toBe(rematch?.id ?? game);
    for (const guest of removed) expect(await refused(restarted.as(guest).preview(invite))).toBe('removed');
  }

  return { playGame, playUntilServerIsGone, expectStored };
}
