import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { hostname } from 'node:os';
import ipaddr from 'ipaddr.js';
import { pino } from 'pino';
import { Backend } from '../backend/backend.ts';
import { InputError, quote } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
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
  /** JSON lines on standard error, at this level. */
  logLevel?: 'debug' | 'info' | 'warn' | 'error' | 'silent';
  /** A clock for tests, in whole milliseconds, in place of the machine's and the database's. */
  now?(): number;
}

export interface Server {
  url: string;
  /** Enforces deadlines at once, for whoever has passed a clock of their own and moved it. */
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
  // Tried first, so that a start-up which is bound to fail creates and migrates nothing.
  await tryPort(port, host);
  const log = pino({ level: logLevel }, process.stderr);
  const mostUnfinished = limits?.unfinishedMatches ?? Infinity;
  const address = port === 0 ? undefined : `${hostname()} ${host} ${port}`;
  const backend = await Backend.open(db, { rules, now, mostUnfinished, address }, (level, line) => log[level](line));
  try {
    const { app, services } = await buildApp(backend, new Limiter(limits, backend.now), {
      loggerInstance: log,
      trustProxy,
    });
    await app.listen({ port, host, backlog: 4096 });
    backend.start(services.explain);
    return {
      url: `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`,
      sweep: () => backend.sweep(),
      async close() {
        app.log.info('shutting down');
        const impatience = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
        backend.stopEnforcing();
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
