// Who may call what. This is the first check of a token; the ledger makes another when it decides the request.
import { hash, timingSafeEqual } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import { type Player, unauthorized } from '../backend/backend.ts';
import { Refusal } from '../protocol/codes.ts';
import { type Caller, noToken } from './caller.ts';
import { addressKey } from './limits.ts';
import type { App, Services } from './services.ts';

/**
 * Who may call a route.
 * - `anyone`: a token is not looked up.
 * - `loader`: the same, for the page's files and for opening a socket, which are charged apart.
 * - `visitor`: a token is optional, and a bad one is ignored.
 * - `viewer`: a token is optional, and a bad one is refused.
 * - `player`: it needs a good token.
 * - `mover`: the same, but the route's handler does not wait for the check. It must await `request.authenticated`.
 *   This lets a move be taken in as soon as it has arrived, even if its token takes long to look up.
 * - `admin`: it needs the admin key.
 */
export type Access = 'anyone' | 'loader' | 'visitor' | 'viewer' | 'player' | 'mover' | 'admin';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller;
    /** On a `mover`'s route, set if `caller` was not known at once. It rejects if the token is no good. */
    authenticated?: Promise<void>;
  }
  interface FastifyContextConfig {
    access?: Access;
  }
}

/** Each kind of access, as OpenAPI puts it. */
const SECURITY: Record<Access, Record<string, string[]>[]> = {
  anyone: [],
  loader: [],
  visitor: [],
  viewer: [{}, { token: [] }],
  player: [{ token: [] }],
  mover: [{ token: [] }],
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

/** Makes every route of the API name its `access`, documents that, and enforces it. */
export function guardRoutes(app: App, services: Services): void {
  app.decorateRequest('caller');
  app.decorateRequest('authenticated');
  app.addHook('onRoute', (route) => {
    const access = route.config?.access;
    if (access) route.schema = { ...route.schema, security: SECURITY[access] };
    else if (route.url.startsWith('/v1/')) throw new Error(`${route.url} must say who may call it.`);
  });
  app.addHook('onRequest', (request, _, done) => {
    const { url, config } = request.routeOptions;
    // A load balancer's checks must get through, whoever else shares its address.
    if (url === '/healthz' || url === '/livez') return done();
    const access = config.access ?? 'anyone';
    const found = authenticate(services, access, tokenOf(request), addressKey(request.ip));
    if (!(found instanceof Promise)) {
      request.caller = found;
      return done();
    }
    const authenticated = found.then((caller) => {
      request.caller = caller;
    });
    if (access !== 'mover') return void authenticated.then(() => done(), done);
    request.authenticated = authenticated;
    // The client may hang up before anything has awaited it.
    authenticated.catch(() => {});
    done();
  });
}

/**
 * Finds out who is calling, and charges the request to that player, or else to the address. It gives a promise only for
 * a token that the node has not seen lately, or when the node may have missed a ban.
 */
export function authenticate(
  { backend: { tokens }, limiter, isAdminKey }: Services,
  access: Access,
  token: string | undefined,
  address: string,
): Caller | Promise<Caller> {
  const needsPlayer = access === 'player' || access === 'mover';
  const cached = token && access !== 'admin' ? tokens.cachedToken(token) : undefined;
  const isAdmin = !cached && !needsPlayer && token && isAdminKey?.(token);
  if (isAdmin) return { address, player: undefined, isAdmin: true };

  if (access === 'loader' && !cached) limiter.chargeLoad(address);
  else limiter.charge({ address, player: cached });
  if (access === 'admin') throw isAdminKey ? needsAdminKey() : adminRoutesAreOff();

  function admit(player: Player | undefined): Caller {
    const objection = player ? tokens.objection(player) : unauthorized();
    const refusesBadToken = needsPlayer || (access === 'viewer' && token !== undefined);
    if (objection && refusesBadToken) throw objection;
    return { address, player: objection ? undefined : player };
  }

  const looksUpToken = access !== 'anyone' && access !== 'loader';
  if (cached && (!looksUpToken || tokens.isUpToDate(cached))) return admit(cached);
  // A move is taken in even while the database is away, so that it can be stored later. The ledger checks its token.
  if (cached && access === 'mover') return { address, player: cached };
  if (cached) return tokens.confirm(cached).then(() => admit(cached));
  if (token && looksUpToken) return tokens.identify(token).then(admit);
  const isAnonymous = !needsPlayer && (token === undefined || access !== 'viewer');
  if (!isAnonymous) throw noToken();
  return { address, player: undefined };
}

const needsAdminKey = () => new Refusal('unauthorized', 'This needs the admin key.');

const adminRoutesAreOff = () =>
  new Refusal('not-found', 'The admin routes are off. Start the server with RPS_ADMIN_KEY set to turn them on.');

/** Empty for a header that holds no bearer token. */
export const tokenOf = ({ headers: { authorization } }: FastifyRequest): string | undefined =>
  authorization ? (authorization.match(/^bearer +(\S+)$/i)?.[1] ?? '') : undefined;
