import type { FastifyRequest } from 'fastify';
import type { Player } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { addressKey } from './limits.ts';
import type { App, Services } from './services.ts';

/** Who may call. A `player` must send a token, and a `watcher` may. A `visitor` may even send a stale one. */
export type Access = 'anyone' | 'visitor' | 'watcher' | 'player';

export interface Caller {
  address: string;
  player: Player | undefined;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
    /** For a move that had arrived whole, and waited for its token to be looked up. */
    receivedAt?: number;
  }
  interface FastifyContextConfig {
    access?: Access;
    isMove?: boolean;
  }
}

/** Each kind of access, as OpenAPI puts it. */
const SECURITY: Record<Access, Record<string, string[]>[]> = {
  anyone: [],
  visitor: [],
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
  if (access === 'visitor') return token ? backend.identify(token).then((player) => ({ address, player })) : caller;
  if (!token) throw unauthorized();
  return backend.identify(token).then((player) => ({ address, player: playerOf({ address, player }) }));
}

/** Makes every route of the API name its `access`, documents that, and enforces it. */
export function guardRoutes(app: App, services: Services): void {
  app.decorateRequest('caller');
  app.decorateRequest('receivedAt');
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
    if (!(caller instanceof Promise)) return admit(caller);
    (config.isMove ? holdDeadline(services, request, caller) : caller).then(admit, done);
  });
}

/** The time that the server takes over a token is not the player's. */
async function holdDeadline({ backend }: Services, request: FastifyRequest, caller: Promise<Caller>): Promise<Caller> {
  const receivedAt = backend.now();
  const release = backend.hold((request.params as { id: string }).id, receivedAt);
  try {
    return await caller;
  } finally {
    // A body that is held back buys no time.
    if (request.raw.complete) request.receivedAt = receivedAt;
    // By then the move has a hold of its own.
    setImmediate(release);
  }
}

/** Empty for a header that holds no bearer token. */
const tokenOf = ({ headers: { authorization } }: FastifyRequest): string | undefined =>
  authorization ? (authorization.match(/^bearer +(\S+)$/i)?.[1] ?? '') : undefined;
