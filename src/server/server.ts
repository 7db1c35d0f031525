import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { hostname } from 'node:os';
import ipaddr from 'ipaddr.js';
import { pino } from 'pino';
import { Backend } from '../backend/backend.ts';
import { InputError, quote } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { keyCheck } from './access.ts';
import { buildApp } from './app.ts';
import { LIMITS, Limiter, type Limits } from './limits.ts';

export interface ServerOptions {
  port?: number;
  host?: string;
  /** The path of a SQLite file, or a postgres:// URL. */
  db?: string;
  /** Offered besides the built-in rule sets. */
  rules?: readonly Rules[];
  /** Whose X-Forwarded-For to believe: addresses and ranges with commas between, a number of hops, or "true". */
  trustProxy?: string;
  /** Changes to the rate and count limits, or false to lift them. */
  limits?: Partial<Limits> | false;
  /** Turns on the studio's routes and the metrics. At least 32 characters. */
  adminKey?: string;
  /** False leaves the making of players to the studio. */
  signUp?: boolean;
  /** False refuses the rule sets that players bring. */
  ownRules?: boolean;
  /** Drops matches this many days after they finish. */
  keepDays?: number;
  /** JSON lines on standard error, at this level. */
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
  /** A clock in whole milliseconds, to go by in place of the machine's and the database's. */
  now?(): number;
  /** @internal How long a request waits for a locked row. */
  patienceMs?: number;
  /** @internal Whether the process does nothing but serve, so that the server may make it stand still for a moment. */
  ownsProcess?: boolean;
}

export interface Server {
  url: string;
  /** Enforces deadlines and drops old matches at once, for whoever has passed a clock of their own and moved it. */
  sweep(): Promise<void>;
  /** Answers waiting polls, closes sockets and then the database. */
  close(): Promise<void>;
}

const DRAIN_MS = 2000;

export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { port = 3000, host = '127.0.0.1', db = 'throwdown.db', rules = [], logLevel = 'info', now } = options;
  const limits = options.limits === false ? undefined : { ...LIMITS, ...options.limits };
  const trustProxy = readTrust(options.trustProxy ?? 'false');
  if (host.trim() === '') throw new InputError('The host is empty. To let other machines in, give 0.0.0.0.');
  const { adminKey, signUp: isSignUpOpen = true, ownRules: takesOwnRules = true, keepDays, patienceMs } = options;
  // A key with a space or an accent could never arrive whole in a header.
  if (adminKey !== undefined && !/^[!-~]{32,}$/.test(adminKey)) {
    throw new InputError(
      'The admin key must be at least 32 ASCII characters, with no spaces. Try: openssl rand -hex 32',
    );
  }
  if (!isSignUpOpen && !adminKey)
    throw new InputError('Closing sign-up needs RPS_ADMIN_KEY, or nobody could ever play.');
  if (keepDays !== undefined && !(keepDays > 0 && keepDays <= 100_000))
    throw new InputError('The days to keep matches must be more than 0. To keep them all, give none.');
  // Tried first, so that a start-up which is bound to fail creates and migrates nothing.
  await tryPort(port, host);
  const log = pino({ level: logLevel }, process.stderr);
  const matchLimit = limits?.unfinishedMatches ?? Infinity;
  const address = port === 0 ? undefined : `${hostname()} ${host} ${port}`;
  const node = { rules, now, matchLimit, address, keepDays, patienceMs, ownsProcess: options.ownsProcess };
  const backend = await Backend.open(db, node, (level, line) => log[level](line));
  try {
    const admin = adminKey && {
      isAdminKey: keyCheck(adminKey),
      metrics: (await import('./metrics.ts')).createMetrics(backend),
    };
    const given = { backend, limiter: new Limiter(limits, backend.now), isSignUpOpen, takesOwnRules, ...admin };
    const { app, services } = await buildApp(given, { loggerInstance: log, trustProxy });
    await app.listen({ port, host, backlog: 4096 });
    backend.upkeep.start(services.explain);
    return {
      url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
      sweep: () => backend.upkeep.runNow(),
      async close() {
        app.log.info('shutting down');
        const impatience = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
        backend.upkeep.stopServing();
        await app.close();
        clearTimeout(impatience);
        await backend.close();
      },
    };
  } catch (error) {
    await backend.close();
    throw error;
  }
}

async function tryPort(port: number, host: string): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen(port, host);
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason =
      error.code === 'EADDRINUSE' ? 'the port is already in use; choose another with --port' : error.message;
    throw new Error(`Cannot listen on ${host}:${port}: ${reason}.`);
  });
  await once(probe.close(), 'close');
}

function readTrust(text: string) {
  if (text === 'true' || text === 'false') return text === 'true';
  // Fastify ignores a bare number of hops.
  if (/^\d+$/.test(text)) return (_: string, hop: number) => hop < Number(text);
  const isRange = (part: string) =>
    /^(loopback|linklocal|uniquelocal)$/.test(part) || ipaddr.isValid(part) || ipaddr.isValidCIDR(part);
  if (text.split(',').every((part) => isRange(part.trim()))) return text;
  throw new InputError(
    `Cannot trust the proxy ${quote(text)}: give addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8.`,
  );
}
