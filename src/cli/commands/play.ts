import { InputError } from '../../core/names.ts';
import type { OnlineOptions } from '../game/online-options.ts';

export default async function play({
  server,
  bestOf,
  ...options
}: OnlineOptions & { server?: string; bestOf?: number }) {
  if (bestOf) options.firstTo = (bestOf + 1) / 2;
  if (options.capacity && !options.pick) throw new InputError('--capacity needs --pick winner or --pick loser.');
  if (options.hostOnly && !options.pick) throw new InputError('--host-only needs --pick winner or --pick loser.');
  if (options.hostOnly && options.capacity === 2)
    throw new InputError('--capacity counts the host, so with --host-only it must be at least 3.');
  if (options.pick && options.as !== undefined)
    throw new InputError('--as plays only a match of two, so it cannot go with --pick.');
  if (options.pick) options.invite = true;
  if (server !== undefined) return (await import('../game/online.ts')).playOnline(server, options);
  const stray = ['pick', 'invite', 'join', 'quick', 'name', 'as'].find((option) => option in options);
  if (stray) throw new InputError(`--${stray} needs --server URL.`);
  return (await import('../game/offline.ts')).playOffline(options);
}
