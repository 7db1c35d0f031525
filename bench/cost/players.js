// Each function here seats two players in a new match. A seat has `move`, and is told what it sees through `see`.
import { randomUUID } from 'node:crypto';
import { Client as Colyseus } from '@colyseus/sdk';
import boardgameClient from 'boardgame.io/dist/cjs/client.js';
import multiplayer from 'boardgame.io/dist/cjs/multiplayer.js';
import { call, pair, signUp, socket } from '../api.js';
import { inTurn, times } from '../measure.js';
import { duel } from './servers/boardgame-rules.js';

// `table` is kept from one match to the next, for players who come back, and says how many rounds to play.
const LONG = { rounds: 1000 };
const settingsOf = ({ rounds }) => ({ rounds, moveSeconds: 3600 });

async function startMatch(urls, table) {
  table.tokens ??= await signUp(urls[0], 2);
  const { id, version } = await pair(urls[0], table.tokens, settingsOf(table));
  return table.tokens.map((token, seat) => ({ token, version, url: `${urls[seat % urls.length]}/v1/matches/${id}` }));
}

const news = (match) => ({ last: match.last, moved: match.seats[0].moved ? match.round : 0 });

export async function overSockets(urls, see, table = { ...LONG }) {
  const seats = await startMatch(urls, table);
  return times(2, async (seat) => {
    const { send, close } = await socket(`${seats[seat].url}/socket`, ({ type, match, detail }) => {
      if (type === 'error') throw new Error(detail);
      if (match) see(seat, news(match));
    });
    send({ type: 'hello', token: seats[seat].token });
    return { close, move: ({ round, gesture }) => send({ type: 'move', round, gesture }) };
  });
}

/** A player's socket. Like the typed client, it gives each request an id. */
export async function connect(url, token, table) {
  const asked = new Map();
  let count = 0;
  const player = {
    see(_match) {},
    ask: (frame) =>
      new Promise((resolve) => {
        asked.set(++count, resolve);
        send({ ...frame, id: count });
      }),
    async move(frame) {
      const start = performance.now();
      await player.ask(frame);
      table.latencies?.push(performance.now() - start);
    },
  };
  const { send, close } = await socket(`${url}/v1/socket`, ({ type, match, detail, id }) => {
    if (type === 'error') throw new Error(detail);
    asked.get(id)?.(match);
    asked.delete(id);
    if (match) player.see(match);
  });
  await player.ask({ type: 'hello', token });
  return Object.assign(player, { close });
}

export const onOneSocket =
  ({ anew = false } = {}) =>
  async (urls, see, table = Object({ ...LONG })) => {
    table.tokens ??= await signUp(urls[0], 2);
    const players =
      table.players ??
      (await times(table.tokens.length, (at) => connect(urls[at % urls.length], table.tokens[at], table)));
    if (!anew) Object.assign(table, { players, close: () => players.map(({ close }) => close()) });
    const { id, you } = await players[0].ask({
      type: 'create',
      ...settingsOf(table),
      bot: null,
      requestId: randomUUID(),
    });
    await players[1].ask({ type: 'join', invite: you.invite });
    return players.map((player, seat) => {
      player.see = (match) => match.id === id && see(seat, news(match));
      return {
        close: () => anew && player.close(),
        move: ({ round, gesture }) => player.move({ type: 'move', match: id, round, gesture }),
      };
    });
  };

export async function overHttp(urls, see, table = { ...LONG }) {
  const seats = await startMatch(urls, table);
  let { version } = seats[0];
  return seats.map(({ url, token }, seat) => ({
    close() {},
    async move({ round, gesture, announce }) {
      if (announce) call(`${url}?after=${version}`, 'GET', seats[1].token).then((match) => see(1, news(match)));
      const match = await call(`${url}/rounds/${round}/move?wait=25`, 'PUT', token, { gesture });
      version = match.version;
      see(seat, news(match));
    },
  }));
}

export function onFloor([url], see) {
  const room = `${url}/${randomUUID()}`;
  return inTurn(2, async (seat) => {
    const { send, close } = await socket(room, (frame) => see(seat, frame));
    return { move: send, close };
  });
}

export async function onColyseus([url], see) {
  const client = new Colyseus(url);
  // Private, in effect: a room is joined by its id, as with an invite.
  const first = await client.create('duel');
  return [first, await client.joinById(first.roomId)].map((room, seat) => {
    room.reconnection.enabled = false;
    room.onMessage('news', (frame) => see(seat, frame));
    return { move: (move) => room.send('move', move), close: () => room.leave() };
  });
}

export function onBoardgame([url], see) {
  const matchID = randomUUID();
  return inTurn(2, async (seat) => {
    const transport = multiplayer.SocketIO({ server: url, socketOpts: { transports: ['websocket'], forceNew: true } });
    const client = boardgameClient.Client({
      game: duel,
      matchID,
      playerID: `${seat}`,
      multiplayer: transport,
      debug: false,
    });
    await new Promise((resolve) => {
      client.subscribe((state) => {
        if (!state) return;
        resolve(null);
        see(seat, { last: state.G.last, moved: state.G.pending[0] ? state.G.round : 0 });
      });
      client.start();
    });
    return { move: (move) => client.moves.show(move), close: () => client.stop() };
  });
}
