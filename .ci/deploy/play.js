// Plays a match between two players on nothing but sockets, so that a proxy which drops them cannot go unnoticed.
import assert from 'node:assert/strict';
import { on, once } from 'node:events';
import WebSocket from 'ws';

const url = process.argv[2];

async function player(name) {
  const signUp = await fetch(`${url}/v1/players`, { method: 'POST', body: JSON.stringify({ name }) });
  const { token } = await signUp.json();
  const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/socket`);
  const frames = on(socket, 'message');
  await once(socket, 'open');
  const send = (frame) => socket.send(JSON.stringify(frame));
  send({ type: 'hello', token });

  async function matchThatIs(status) {
    for (;;) {
      const frame = JSON.parse((await frames.next()).value[0]);
      assert.notEqual(frame.type, 'error', JSON.stringify(frame));
      if (frame.match?.status === status) return frame.match;
    }
  }
  return { send, matchThatIs, close: () => socket.close() };
}

const [host, guest] = [await player('host'), await player('guest')];
host.send({ type: 'create', firstTo: 1 });
const { id, you } = await host.matchThatIs('waiting');
guest.send({ type: 'join', invite: you.invite });
await Promise.all([host.matchThatIs('playing'), guest.matchThatIs('playing')]);
host.send({ type: 'move', match: id, round: 1, gesture: 'rock' });
guest.send({ type: 'move', match: id, round: 1, gesture: 'scissors' });
for (const each of [host, guest]) {
  assert.equal((await each.matchThatIs('finished')).result.winner, 1);
  each.close();
}
