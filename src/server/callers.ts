import type { FastifyRequest } from 'fastify';
import type { Player } from '../lobby/lobby.ts';
import { Refusal } from '../protocol/codes.ts';
import { addressKey } from './limits.ts';
import type { App, Services } from './services.ts';

declare module 'fastify' {
  interface FastifyRequest {
    player: Player | undefined;
  }
}

/** A route's `security`, which both documents and enforces who may call it. */
export const TOKEN: Record<string, string[]>[] = [{ token: [] }];
export const TOKEN_OPTIONAL: Record<string, string[]>[] = [{}, { token: [] }];

export const unauthorized = (): Refusal =>
  new Refusal('unauthorized', 'This needs the token of a known player. POST /v1/players gives one.');

export function playerOf({ player }: FastifyRequest): Player {
  if (!player) throw unauthorized();
  return player;
}

/** Finds out who is calling, and charges the request to that player, or else to the address. */
export function identifyCallers(app: App, { lobby, limiter }: Services): void {
  app.decorateRequest('player', undefined);

  async function lookUp(request: FastifyRequest, token: string | undefined): Promise<void> {
    const { url, schema } = request.routeOptions;
    // A load balancer's checks must get through, whoever else shares its address.
    if (url === '/healthz') return;
    limiter.addresses.take(addressKey(request.ip));
    if (!schema?.security || (schema.security === TOKEN_OPTIONAL && !request.headers.authorization)) return;
    request.player = token ? await lobby.players.identify(token) : undefined;
    playerOf(request);
  }

  app.addHook('onRequest', (request, _, done) => {
    const token = request.headers.authorization?.match(/^bearer +(\S+)$/i)?.[1];
    request.player = token ? lobby.players.recall(token) : undefined;
    if (request.player) {
      limiter.players.take(request.player.id);
      done();
    } else {
      lookUp(request, token).then(() => done(), done);
    }
  });
}
