import assert from 'node:assert/strict';
import { IncomingMessage } from 'node:http';
import websocket from '@fastify/websocket';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { Refusal } from '../../protocol/codes.ts';
import { MAX_BYTES, MatchPath } from '../../protocol/requests.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import type { App, Services } from '../services.ts';
import { MatchSocket } from './match-socket.ts';
import { Opening } from './opening.ts';
import { PlayerSocket } from './player-socket.ts';

const KEEP_ALIVE_MS = 20_000;
const RECHECK_MS = 1000;
const SECOND_MS = 1000;
const GOODBYE_MS = 1000;

const ignore = () => {};

/**
 * Node hands every request with an Upgrade header to the WebSocket handler. Java's client and `curl --http2` send
 * "Upgrade: h2c" with ordinary requests, so only a WebSocket to a socket's address is let through as an upgrade.
 */
export class Request extends IncomingMessage {
  private offersUpgrade?: boolean;

  get upgrade(): boolean {
    if (!this.offersUpgrade || this.method !== 'GET') return false;
    return (
      this.headers.upgrade?.toLowerCase() === 'websocket' &&
      /^\/v1(\/matches\/[\w-]{1,32})?\/socket(\?|$)/.test(this.url ?? '')
    );
  }

  set upgrade(offered: boolean) {
    this.offersUpgrade = offered;
  }
}

export async function sockets(app: App, services: Services): Promise<void> {
  const connections = new Set<MatchSocket | PlayerSocket>();
  const keepAlives = setInterval(async () => {
    for (const connection of [...connections]) {
      if (!hasSpareTime()) await spareTime();
      if (connections.has(connection)) connection.keepAlive();
    }
  }, KEEP_ALIVE_MS).unref();

  async function recheckTokens(): Promise<void> {
    await services.backend.tokens.readChangesIfBehind();
    for (const connection of connections) {
      connection.closeIfTokenEnded();
      connection.confirmToken();
    }
  }
  const rechecks = setInterval(() => recheckTokens().catch(services.explain), RECHECK_MS).unref();
  const silenceChecks = setInterval(() => {
    const now = services.backend.now();
    for (const connection of connections) connection.checkForSilence(now);
  }, SECOND_MS).unref();

  await app.register(websocket, {
    options: { maxPayload: MAX_BYTES },
    async preClose() {
      clearInterval(keepAlives);
      clearInterval(rechecks);
      clearInterval(silenceChecks);
      for (const connection of connections) connection.shutDown();
      setTimeout(() => {
        for (const socket of app.websocketServer.clients) socket.terminate();
      }, GOODBYE_MS).unref();
    },
  });

  function admit(request: FastifyRequest, reply: FastifyReply): void {
    if (!request.ws)
      throw new Refusal('invalid-request', 'This address takes a WebSocket. Does a proxy drop the Upgrade header?');
    const { socket } = request.raw;
    if (!socket.destroyed) socket.once('close', services.limiter.countConnection(request.caller.address, undefined));
    // The socket outlives this exchange, and would keep all of it in memory.
    reply.raw.detachSocket(socket);
  }

  function keep(socket: WebSocket, connection: MatchSocket | PlayerSocket): void {
    // The plugin's listener holds on to the request too. After an error `ws` closes the socket itself, with its reason.
    socket.removeAllListeners('error').on('error', ignore);
    connections.add(connection);
    services.metrics?.sockets.inc();
    socket.on('close', (code) => {
      connections.delete(connection);
      services.metrics?.sockets.dec();
      connection.closed(code);
    });
  }

  const common = { method: 'GET', config: { access: 'loader' }, handler: ignore } as const;

  app.route({
    ...common,
    url: '/v1/socket',
    schema: { hide: true },
    preHandler: async (request, reply) => admit(request, reply),
    wsHandler: (socket, { caller }) => keep(socket, new PlayerSocket(socket, caller.address, services)),
  });

  const openings = new WeakMap<object, Opening>();
  app.route({
    ...common,
    url: '/v1/matches/:id/socket',
    schema: { hide: true, params: MatchPath },
    async preHandler(request, reply) {
      if (request.ws)
        openings.set(request, await Opening.begin(services.backend, request.params.id, request.raw.socket));
      admit(request, reply);
    },
    wsHandler(socket, request) {
      const opening = openings.get(request);
      assert(opening, 'a match is read before its socket opens');
      keep(socket, new MatchSocket(socket, request.caller.address, services, opening.newest));
      opening.end();
    },
  });
}
