import { hash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { type Player, unauthorized } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { addressKey } from './limits.ts';
import type { App, Services } from './services.ts';

/**
 * Who may call. A `player` must send a token, and a `watcher` may. A `visitor` may even send a stale one, and for
 * `anyone` it is not looked up. The `admin` must send the admin key.
 */
export type Access = 'anyone' | 'visitor' | 'watcher' | 'player' | 'admin';

export interface Caller {
  address: string;
  player: Player | undefined;
  isAdmin?: true;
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
  admin: [{ adminKey: [] }],
};

/** Whether a URL is the studio's, which no web page should be able to read. */
export const isAdminUrl = (url: string): boolean => /^\/(v1\/admin\b|metrics\b)/.test(url);

/** Digests are compared, so that neither the key's length nor any part of it shows in the time taken. */
export function keyCheck(key: string): (token: string) => boolean {
  const digest = (text: string) => hash('sha256', text, 'buffer');
  const expected = digest(key);
  return (token) => timingSafeEqual(digest(token), expected);
}

export function playerOf({ player }: Caller): Player {
  if (!player) throw unauthorized();
  return player;
}

/**
 * Finds out who is calling, and charges the request to that player, or else to the address.
 * It waits only for a token that the node has not seen lately, or when the node may have missed a ban.
 */
export function authenticate(
  services: Services,
  access: Access,
  token: string | undefined,
  address: string,
  isMove = false,
): Caller | Promise<Caller> {
  const { players } = services.backend;
  const { limiter, isAdminKey } = services;
  const known = token && access !== 'admin' ? players.recall(token) : undefined;
  if (!known && token && access !== 'player' && isAdminKey?.(token))
    return { address, player: undefined, isAdmin: true };
  limiter.charge({ address, player: known });
  if (access === 'admin') {
    throw isAdminKey
      ? new Refusal('unauthorized', 'This needs the admin key.')
      : new Refusal('not-found', 'The admin routes are off. Start the server with RPS_ADMIN_KEY set to turn them on.');
  }

  const admit = (player: Player | undefined): Caller => {
    const objection = player ? players.objection(player) : unauthorized();
    if (objection && (access === 'player' || (access === 'watcher' && token !== undefined))) throw objection;
    return { address, player: objection ? undefined : player };
  };
  if (known && access !== 'anyone' && !players.isUpToDate(known)) {
    // A move must be taken in even while the database is away. The token is checked again before anything is stored.
    return isMove ? { address, player: known } : players.confirm(known).then(() => admit(known));
  }
  if (known || (access === 'player' && !token) || (access === 'watcher' && token === '')) return admit(known);
  return token && access !== 'anyone' ? players.identify(token).then(admit) : { address, player: undefined };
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
    const caller = authenticate(
      services,
      config.access ?? 'anyone',
      tokenOf(request),
      addressKey(request.ip),
      config.isMove,
    );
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
