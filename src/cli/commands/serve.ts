import { closeSync } from 'node:fs';
import { delimiter } from 'node:path';
import { InputError } from '../../core/names.ts';
import { type ServerOptions, startServer } from '../../server/index.ts';
import { loadRules } from '../files.ts';
import { print } from '../output.ts';

interface Options extends Pick<ServerOptions, 'port' | 'host' | 'db' | 'trustProxy' | 'logLevel' | 'keepDays'> {
  rules?: string[];
  rateLimit: boolean;
  signUp: boolean;
  ownRules: boolean;
}

/** Past this, something is stuck. Every acknowledged move is already committed, so nothing is lost by leaving. */
const EXIT_MS = 5000;
/** Each frame is cut from Node's pool of bytes. The default holds only eight, and replacing it is dear. */
const BUFFER_POOL_BYTES = 64 * 1024;

export default async function serve({ rules: named, rateLimit, signUp, ownRules, ...options }: Options) {
  Buffer.poolSize = BUFFER_POOL_BYTES;
  const files = named ?? process.env.RPS_RULES?.split(delimiter).filter(Boolean) ?? [];
  const rules = await Promise.all(files.map((file) => loadRules(file)));
  const limited = rateLimit && !flag('RPS_NO_RATE_LIMIT');
  const studio = { adminKey: process.env.RPS_ADMIN_KEY || undefined, signUp: signUp && !flag('RPS_NO_SIGN_UP') };
  const offer = { rules, ownRules: ownRules && !flag('RPS_NO_OWN_RULES') };
  const server = await startServer({ ...options, ...studio, ...offer, limits: limited && {}, ownsProcess: true });

  const stopped = stopSignal();
  await print(`${server.url}\n`);
  await stopped;
  setTimeout(() => process.exit(0), EXIT_MS).unref();
  await server.close();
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
