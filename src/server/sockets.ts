import { IncomingMessage } from 'node:http';
import websocket from '@fastify/websocket';
import type { MatchView } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { MAX_BYTES, MatchPath } from '../protocol/requests.ts';
import { Connection } from './connection.ts';
import type { App, Services } from './services.ts';

const BEAT_MS = 20_000;
const GOODBYE_MS = 1000;

const ignore = () => {};

/**
 * Node hands every request with an Upgrade header to the WebSocket handler. Java's client and `curl --http2` send
 * "Upgrade: h2c" with ordinary requests, so only a WebSocket to a match is let through as an upgrade.
 */
export class Request extends IncomingMessage {
  private offersUpgrade?: boolean;

  get upgrade(): boolean {
    if (!this.offersUpgrade || this.method !== 'GET') return false;
    return (
      this.headers.upgrade?.toLowerCase() === 'websocket' &&
      /^\/v1\/matches\/[\w-]{1,32}\/socket(\?|$)/.test(this.url ?? '')
    );
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

export async function sockets(app: App, services: Services): Promise<void> {
  const connections = new Set<Connection>();
  const opened = new WeakMap<object, MatchView>();
  const heartbeat = setInterval(() => {
    for (const connection of connections) connection.beat();
  }, BEAT_MS).unref();

  await app.register(websocket, {
    options: { maxPayload: MAX_BYTES },
    async preClose() {
      clearInterval(heartbeat);
      const { clients } = app.websocketServer;
      for (const socket of clients) socket.close(1001, 'shutting down');
      setTimeout(() => {
        for (const socket of clients) socket.terminate();
      }, GOODBYE_MS).unref();
    },
  });

  app.route({
    method: 'GET',
    url: '/v1/matches/:id/socket',
    config: { access: 'anyone' },
    schema: { hide: true, params: MatchPath },
    async preHandler(request, reply) {
      if (!request.ws) return;
      const { watchers, matches } = services.backend;
      const { socket } = request.raw;
      // It watches from before the read until the connection takes over, so that no change falls between them.
      const opening = { show: (view: MatchView) => void opened.set(request, view) };
      watchers.add(request.params.id, opening);
      try {
        opening.show(await matches.read(undefined, request.params.id));
      } finally {
        setImmediate(() => watchers.remove(request.params.id, opening));
      }
      if (!socket.destroyed) socket.once('close', services.limiter.hold(request.caller.address, undefined));
      // The socket outlives this exchange, and would keep all of it in memory.
      reply.raw.detachSocket(socket);
    },
    handler() {
      throw new Refusal('invalid-request', 'This address takes a WebSocket. Does a proxy drop the Upgrade header?');
    },
    wsHandler(socket, request) {
      const connection = new Connection(socket, opened.get(request) as MatchView, request.caller.address, services);
      // The plugin's listener holds on to the request too. After an error `ws` closes the socket itself, with its reason.
      socket.removeAllListeners('error').on('error', ignore);
      connections.add(connection);
      socket.on('close', () => {
        connections.delete(connection);
        connection.closed();
      });
    },
  });
}
