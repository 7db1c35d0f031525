// Each function here seats two players in a new match. A seat has `move`, and is told what it sees through `see`.
import { randomUUID } from 'node:crypto';
import { Client as Colyseus } from '@colyseus/sdk';
import boardgameClient from 'boardgame.io/dist/cjs/client.js';
import multiplayer from 'boardgame.io/dist/cjs/multiplayer.js';
import { call, pair, signUp, socket } from '../api.js';
import { inTurn, times } from '../measure.js';
import { duel } from './servers/boardgame-rules.js';

async function startMatch(urls) {
  const tokens = await signUp(urls[0], 2);
  const { id, version } = await pair(urls[0], tokens, { rounds: 1000, moveSeconds: 3600 });
  return tokens.map((token, seat) => ({ token, version, url: `${urls[seat % urls.length]}/v1/matches/${id}` }));
}

const news = (match) => ({ last: match.last, moved: match.seats[0].moved ? match.round : 0 });

export async function overSockets(urls, see) {
  const seats = await startMatch(urls);
  return times(2, async (seat) => {
    const { send, close } = await socket(`${seats[seat].url}/socket`, ({ type, match, detail }) => {
      if (type === 'error') throw new Error(detail);
      if (match) see(seat, news(match));
    });
    send({ type: 'hello', token: seats[seat].token });
    return { close, move: ({ round, gesture }) => send({ type: 'move', round, gesture }) };
  });
}

export async function overHttp(urls, see) {
  const seats = await startMatch(urls);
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
