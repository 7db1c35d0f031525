// The match on the screen.
import { signal, useComputed } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { CheckedRound, LiveMatch, Match, Session } from '../../client/index.ts';
import { useLoad } from '../hooks.ts';
import { untilPressEnds } from '../taps/guard.ts';
import { openMatches } from './matches.ts';
import { goTo, route } from './route.ts';
import { visitor } from './server.ts';
import { asAnyone, asPlayer, isBanned, session } from './session.ts';

/** This is half as long again as the server's pings are apart. */
const WATCHER_SILENCE_MS = 30_000;

/** A live match as it is at one moment. */
export interface Shown {
  id: string;
  match: Match;
  rounds: readonly CheckedRound[];
  isOffline: boolean;
  error: Error | undefined;
}

export const onScreen = signal<Shown | undefined>(undefined);

/** `through` is the session that carries it, or undefined if it has a watcher's socket of its own. */
let following: { live: LiveMatch; through: Session | undefined } | undefined;

function stopFollowing(): void {
  const stopped = following;
  following = undefined;
  stopped?.live.close();
}

export function watch(id: string): LiveMatch {
  return visitor.live(id, { silenceMs: WATCHER_SILENCE_MS });
}

function follow(first: Match, through: Session | undefined): void {
  stopFollowing();
  const live = through ? through.live(first) : watch(first.id);
  following = { live, through };
  const show = () => {
    if (following?.live !== live) return;
    const { id, match = first, rounds, online, error } = live;
    onScreen.value = { id, match, rounds: [...rounds], isOffline: !online && !error, error };
  };
  live.subscribe(show);
  show();
}

/** Opens the match that a request leads to, unless the player has gone to another screen by then. */
export async function enter(
  request: (session: Session) => Promise<Match>,
  { keepsTapping = false } = {},
): Promise<Match> {
  const origin = route.value;
  const match = await asPlayer(request);
  await untilPressEnds();
  if (route.value !== origin) return match;
  // It is followed from now, so that the house's first commitment is seen before the first move is sent.
  follow(match, session.value);
  goTo(`#/match/${match.id}`, { keepsTapping });
  return match;
}

/** Follows a match: on the player's socket if it is theirs, and otherwise on its own. */
export function useMatch(id: string): { shown?: Shown; problem?: string } {
  const current = isBanned.value ? undefined : session.value;
  const { value: first, problem } = useLoad(
    async () => current?.matches.get(id) ?? asAnyone((client) => client.match(id)),
    [current],
    { isFixed: true },
  );
  // A match leaves the session when it ends, and is still the player's.
  const owner = useRef<Session | undefined>(undefined);
  const isListed = useComputed(() => openMatches.value.some((match) => match.id === id)).value;
  if (isListed || first?.you || first?.removed) owner.current = current;
  const through = owner.current === current ? current : undefined;

  useLayoutEffect(() => {
    const isFollowed = following?.live.id === id && following.through === through && !following.live.signal.aborted;
    if (first && !isFollowed) follow(first, through);
  }, [first, through]);
  useLayoutEffect(() => () => leave(id), []);
  return { shown: onScreen.value?.id === id ? onScreen.value : undefined, problem };
}

/** By the time that one match's screen goes, the next match may already be followed. */
function leave(id: string): void {
  if (following?.live.id !== id) return;
  stopFollowing();
  onScreen.value = undefined;
}
