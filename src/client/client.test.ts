// The client against the real server, which shows that the two agree. The tests in the folders script a server instead.
import { describe, expect, test, vi } from 'vitest';
import { closing, SERVER_URL } from '../../test/support/network.ts';
import { once, onRealServer } from '../../test/support/server-in-memory.ts';
import { Client, isMyTurn } from './index.ts';

const TOKEN_SECONDS = 60;

/** A session, and a log of its events. */
function connect(client) {
  const session = closing(client.connect());
  const events = [];
  for (const event of ['challenge', 'start', 'finish']) session.on(event, ({ id }) => events.push([event, id]));
  return { session, events };
}

const next = (session, event) => new Promise((resolve) => session.on(event, resolve));

async function playOut(live, gesture) {
  for await (const match of live) if (isMyTurn(match)) await live.move(gesture);
  return live.match.result;
}

async function pair(player, settings) {
  const [a, b] = [await player(), await player()];
  const { id } = await b.join((await a.createMatch(settings)).you.invite);
  return { a, b, id };
}

describe.each([
  ['on a socket', false],
  ['where sockets are blocked', true],
])('%s', (_, blocksSockets) => {
  test(
    'a challenge is reported, accepted and played',
    onRealServer(async ({ network, player }) => {
      network.blocksSockets = blocksSockets;
      const [a, b] = [await player(), await player()];
      const [host, guest] = [connect(a), connect(b)];
      guest.session.on('challenge', ({ id }) => guest.session.accept(id));
      const guestsResult = next(guest.session, 'start').then((match) => playOut(guest.session.live(match), 'paper'));
      const match = await host.session.createMatch({ opponent: b.id, firstTo: 1 });
      const results = await Promise.all([playOut(host.session.live(match), 'rock'), guestsResult]);
      expect(results).toMatchObject([{ winner: 2 }, { winner: 2 }]);

      await Promise.all([host, guest].map(({ session }) => once(session, ({ matches }) => matches.size === 0)));
      expect(guest.events).toEqual(['challenge', 'start', 'finish'].map((event) => [event, match.id]));
      expect(host.events).toEqual(['start', 'finish'].map((event) => [event, match.id]));
      await expect(host.session.join('NOPE')).rejects.toMatchObject({ code: 'not-found', status: 404 });
      await expect(connect(new Client(SERVER_URL, { token: 'stale' })).session.ready()).rejects.toMatchObject({
        code: 'unauthorized',
      });
    }),
  );

  test.for(['session', 'client'])("a %s's live match carries on through two ends of its token", (source) =>
    onRealServer(async ({ network, player, admin, jump }) => {
      network.blocksSockets = blocksSockets;
      const signIn = () => admin.signIn({ account: 'amber', name: 'amber', tokenSeconds: TOKEN_SECONDS });
      const getToken = vi.fn(async () => (await signIn()).token);
      const client = new Client(SERVER_URL, { getToken });
      const opponent = await player();
      const { id } = await client.join((await opponent.createMatch({ rounds: 3, moveSeconds: 3600 })).you.invite);
      const live = closing((source === 'session' ? connect(client).session : client).live(id));
      for await (const match of live) {
        if (!isMyTurn(match) || match.seats[0].moved) continue;
        if (match.round > 1) jump(TOKEN_SECONDS);
        await live.move('paper');
        await opponent.move(id, match.round, 'rock');
      }
      expect(live.match).toMatchObject({ result: { winner: 2 }, you: { seat: 2 } });
      expect(getToken).toHaveBeenCalledTimes(3);
    })(),
  );
});

test(
  "both kinds of live match play on through an outage, and verify each of the house's commitments",
  onRealServer(async ({ network, player }) => {
    const client = await player();
    for (const source of [client, connect(client).session]) {
      const live = closing(source.live(await client.createMatch({ bot: 'random', rounds: 3 })));
      for await (const match of live) {
        if (!isMyTurn(match)) continue;
        if (match.round === 2) {
          network.goDown();
          once(live, ({ online }) => !online).then(() => network.comeBack());
        }
        await live.move('rock');
      }
      expect(live.rounds.map(({ round, verified }) => verified && round)).toEqual([1, 2, 3]);
    }
  }),
);

test(
  'a silent connection is replaced, and the rounds that it missed are fetched',
  onRealServer(async ({ network, player }) => {
    const { a, b, id } = await pair(player, { rounds: 5 });
    const live = closing(a.live(id, { silenceMs: 2000 }));
    await live.until(isMyTurn);
    network.silenceSockets();
    for (const round of [1, 2, 3]) await Promise.all([a.move(id, round, 'rock'), b.move(id, round, 'paper')]);
    expect(live.match.round).toBe(1);
    expect((await live.until(({ round }) => round === 4)).you.seat).toBe(1);
    expect(live.rounds.map(({ round }) => round)).toEqual([1, 2, 3]);
  }),
);

test(
  'watchers follow a match with or without a token, and one who joins is given the seat',
  onRealServer(async ({ player }) => {
    const [owner, guest, stranger] = [await player(), await player(), await player()];
    const { id, you } = await owner.createMatch();
    const lives = [guest, stranger, new Client(SERVER_URL)].map((client) => closing(client.live(id)));
    await Promise.all(lives.map((live) => live.until(() => true)));
    await guest.join(you.invite);
    await owner.resign(id);
    const ends = await Promise.all(lives.map((live) => live.until(({ result }) => result)));
    expect(ends.map(({ you }) => you?.seat)).toEqual([2, undefined, undefined]);

    const firstView = (client, id) => closing(client.live(id)).until(() => true);
    await expect(firstView(stranger, 'nope')).rejects.toMatchObject({ code: 'not-found' });
    await expect(firstView(new Client(SERVER_URL, { token: 'stale' }), id)).rejects.toMatchObject({
      code: 'unauthorized',
    });
  }),
);

test(
  'a session catches up on what ended while it was cut off, and a request that lost its answer makes one match',
  onRealServer(async ({ network, player }) => {
    const { a, b, id } = await pair(player);
    const { session, events } = connect(a);
    await session.ready();
    network.deafenSockets();
    const making = session.createMatch();
    await b.resign(id);
    const unseen = await a.resign((await a.createMatch({ bot: 'random' })).id);
    const { items } = await a.listMatches({ status: ['waiting'] });
    network.dropSockets();

    await new Promise((resolve) => session.on('finish', (match) => match.id === unseen.id && resolve()));
    expect(items).toMatchObject([{ id: (await making).id }]);
    expect(events).toEqual([
      ['start', id],
      ['finish', id],
      ['finish', unseen.id],
    ]);
    expect((await a.listMatches({ status: ['waiting'] })).items).toHaveLength(1);
  }),
);

test(
  'a player who is removed from a group loses it from their session, and their loops over it end',
  onRealServer(async ({ player }) => {
    const [host, guest] = [await player(), await player()];
    const { id, you } = await host.createMatch({ pick: 'winner' });
    const { session } = connect(guest);
    await session.join(you.invite, { groups: true });
    const lives = [session, guest].map((source) => closing(source.live(id)));
    await Promise.all(lives.map((live) => live.until(({ you }) => you)));
    const loops = lives.map((live) => playOut(live, 'rock'));
    await host.cancel(id, { player: guest.id });
    await Promise.all(loops);
    expect(lives.map(({ match }) => match.you)).toEqual([null, null]);
    expect(session.matches.size).toBe(0);
  }),
);
