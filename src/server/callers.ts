import type { FastifyRequest } from 'fastify';
import type { Player } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { addressKey } from './limits.ts';
import type { App, Services } from './services.ts';

/** Who may call: `anyone` has no use for a token, a `watcher` may send one, and a `player` must. */
export type Access = 'anyone' | 'watcher' | 'player';

export interface Caller {
  address: string;
  player: Player | undefined;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
  }
  interface FastifyContextConfig {
    access?: Access;
  }
}

/** Each kind of access, as OpenAPI puts it. */
const SECURITY: Record<Access, Record<string, string[]>[]> = {
  anyone: [],
  watcher: [{}, { token: [] }],
  player: [{ token: [] }],
};

const unauthorized = () =>
  new Refusal('unauthorized', 'This needs the token of a known player. POST /v1/players gives one.');

export function playerOf({ player }: Caller): Player {
  if (!player) throw unauthorized();
  return player;
}

/**
 * Finds out who is calling, and charges the request to that player, or else to the address.
 * It waits only for a token that the node has not seen lately.
 */
export function authenticate(
  { backend, limiter }: Services,
  access: Access,
  token: string | undefined,
  address: string,
): Caller | Promise<Caller> {
  const caller = { address, player: token ? backend.recall(token) : undefined };
  limiter.charge(caller);
  if (caller.player || access === 'anyone' || (access === 'watcher' && token === undefined)) return caller;
  if (!token) throw unauthorized();
  return backend.identify(token).then((player) => ({ address, player: playerOf({ address, player }) }));
}

/** Makes every route of the API name its `access`, documents that, and enforces it. */
export function guardRoutes(app: App, services: Services): void {
  app.decorateRequest('caller');
  app.addHook('onRoute', (route) => {
    const access = route.config?.access;
    if (access) route.schema = { ...route.schema, security: SECURITY[access] };
    else if (route.url.startsWith('/v1/')) throw new Error(`${route.url} must say who may call it.`);
  });
  app.addHook('onRequest', (request, _, done) => {
    const { url, config } = request.routeOptions;
    // A load balancer's checks must get through, whoever else shares its address.
    if (url === '/healthz') return done();
    const admit = (caller: Caller) => {
      request.caller = caller;
      done();
    };
    const caller = authenticate(services, config.access ?? 'anyone', tokenOf(request), addressKey(request.ip));
    if (caller instanceof Promise) caller.then(admit, done);
    else admit(caller);
  });
}

/** Empty for a header that holds no bearer token. */
const tokenOf = ({ headers: { authorization } }: FastifyRequest): string | undefined =>
  authorization ? (authorization.match(/^bearer +(\S+)$/i)?.[1] ?? '') : undefined;
