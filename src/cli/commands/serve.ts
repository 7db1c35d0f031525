import { closeSync, existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { InputError } from '../../core/names.ts';
import { type ServerOptions, startServer } from '../../server/index.ts';
import { announceAddresses } from '../announce.ts';
import { loadRules } from '../files.ts';
import { isEveryInterface } from '../network.ts';
import { print } from '../output.ts';

interface Options extends Pick<ServerOptions, 'port' | 'trustProxy' | 'logLevel' | 'keepDays'> {
  host: string;
  db: string;
  rules?: string[];
  rateLimit: boolean;
  signUp: boolean;
  ownRules: boolean;
}

interface Command {
  getOptionValueSource(name: 'db'): string | undefined;
}

/** Past this, something is stuck. Every acknowledged move is already committed, so nothing is lost by leaving. */
const EXIT_MS = 5000;
/** Each frame is cut from Node's pool of bytes. The default holds only eight, and replacing it is dear. */
const BUFFER_POOL_BYTES = 64 * 1024;

export default async function serve(
  { rules: named, rateLimit, signUp, ownRules, ...options }: Options,
  command: Command,
) {
  if (command.getOptionValueSource('db') === 'default') refuseToGuessDatabase(options.db);
  Buffer.poolSize = BUFFER_POOL_BYTES;
  const files = named ?? process.env.RPS_RULES?.split(delimiter).filter(Boolean) ?? [];
  const rules = await Promise.all(files.map((file) => loadRules(file)));
  const limited = rateLimit && !flag('RPS_NO_RATE_LIMIT');
  const studio = { adminKey: process.env.RPS_ADMIN_KEY || undefined, signUp: signUp && !flag('RPS_NO_SIGN_UP') };
  const offer = { rules, ownRules: ownRules && !flag('RPS_NO_OWN_RULES') };
  const server = await startServer({ ...options, ...studio, ...offer, limits: limited && {}, ownsProcess: true });

  const stopped = stopSignal();
  await print(`${server.url}\n`);
  if (isEveryInterface(options.host)) announceAddresses(server.url);
  await stopped;
  setTimeout(() => process.exit(0), EXIT_MS).unref();
  await server.close();
}

/**
 * A platform that sets DATABASE_URL usually throws its disk away at each deploy, and a new SQLite file with it. But the
 * variable may be another program's, so it is not simply used. It holds a password, so it is never shown.
 */
function refuseToGuessDatabase(defaultFile: string): void {
  if (!process.env.DATABASE_URL || existsSync(defaultFile)) return;
  throw new InputError(
    'DATABASE_URL is set, but Throwdown goes by RPS_DB or --db: set RPS_DB to the same URL to use that database, ' +
      `or to ${defaultFile} to make a SQLite file here, on a disk that must last.`,
  );
}

function stopSignal(): Promise<unknown> {
  // Node undoes what `nohup` does about SIGHUP. But `nohup` also leaves no output on the terminal, which shows.
  const isOnTerminal = process.stdout.isTTY || process.stderr.isTTY;
  process.once('SIGHUP', letGoOfTerminal);
  return new Promise((stop) => {
    process.on('SIGTERM', stop).on('SIGINT', stop);
    process.on('SIGHUP', isOnTerminal ? stop : () => {});
  });
}

/** Once a terminal has hung up, writing the log fails, and Node would abort as it resets the terminal on exit. */
function letGoOfTerminal(): void {
  process.stderr.on('error', () => {});
  process.on('exit', () => {
    for (const descriptor of [0, 1, 2]) closeSync(descriptor);
  });
}

/** Read here because commander takes any value of a flag's variable, even "false", as switching it on. */
function flag(name: string): boolean {
  const value = process.env[name];
  if (!value) return false;
  if (/^(1|true|0|false)$/i.test(value)) return /^(1|true)$/i.test(value);
  throw new InputError(`${name} must be 1, true, 0 or false.`);
}
