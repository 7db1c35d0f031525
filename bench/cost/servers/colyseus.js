import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { newGame, play } from './game.js';

// Results are broadcast. State patches would hold each round back to the 50 ms patch rate.
class Duel extends Room {
  maxClients = 2;

  onCreate() {
    this.patchRate = null;
    const game = newGame();
    this.onMessage('move', (client, move) => {
      const step = play(game, this.clients.indexOf(client), move);
      if (step === 'decided') this.broadcast('news', { last: game.last, scores: game.scores });
      else if (step === 'pending' && move.announce) this.broadcast('news', { moved: move.round });
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('duel', Duel);
await server.listen(0, '127.0.0.1');
console.log(`http://127.0.0.1:${Object(transport.server?.address()).port}`);
