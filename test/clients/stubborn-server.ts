import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';

const AN_HOUR = 3600;

const view = (version, fields) => ({
  type: 'match',
  match: { id: 'skipped', version, status: 'playing', you: {}, seats: [{}, {}], ...fields },
});

/**
 * Welcomes anyone, and then holds the client in a state that its token chooses, so that a test need not race to catch it there.
 * `quiet` answers nothing, `away` sends it off for an hour, `busy` puts off a request, and `skipping` has it fetch missed rounds.
 */
export async function stubbornServer({ onTestFinished }) {
  const server = createServer();

  new WebSocketServer({ server }).on('connection', (socket) => {
    const send = (frame) => socket.send(JSON.stringify(frame));
    let role = null;

    function greet(token) {
      role = token;
      send({ type: 'welcome', player: { id: 'player' } });
      if (role === 'away') send({ type: 'error', code: 'unavailable', retryAfter: AN_HOUR });
      if (role === 'skipping') {
        send(view(1, { round: 1, seats: [{}, { commitment: 'unopened' }] }));
        send(view(2, { round: 3, last: { round: 2 } }));
        // The fetch is never answered. The end of the match tells the client that it has arrived.
        server.once('request', () => send(view(3, { status: 'finished' })));
      }
    }

    function refuse({ id, match }) {
      if (match === 'later') send({ type: 'error', id, code: 'rate-limited', retryAfter: 5 });
      else send({ type: 'error', id, code: 'not-found' });
    }

    socket.on('error', () => socket.terminate());
    socket.on('message', (data) => {
      const frame = JSON.parse(data);
      if (frame.type === 'hello') greet(frame.token);
      else if (role === 'busy') refuse(frame);
    });
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
