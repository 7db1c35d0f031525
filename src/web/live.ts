// The match on the screen.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LiveMatch, Match, Session } from '../client/index.ts';
import { useLoad } from './hooks.ts';
import { dismissAll } from './news.ts';
import { asAnyone, asPlayer, session, visitor } from './player.ts';
import { redraw } from './redraw.ts';
import { pause } from './slips.ts';

const RESULT_MS = 1200;
/** Half as long again as the server's pings are apart. */
const WATCHER = { silenceMs: 30_000 };

export let onScreen: LiveMatch | undefined;

/** Opens the match that a request leads to, unless the player has gone to another screen by then. */
export async function enter(request: (session: Session) => Promise<Match>): Promise<Match> {
  const { hash } = location;
  const match = await asPlayer(request);
  if (location.hash !== hash) return match;
  // Followed from now, so that the house's first commitment is seen before the first move is sent.
  follow(session?.live(match));
  dismissAll();
  location.hash = `#/match/${match.id}`;
  return match;
}

function follow(live: LiveMatch | undefined): void {
  onScreen?.close();
  onScreen = live;
  let shown: Match | undefined;
  live?.subscribe(() => {
    const { match } = live;
    if (match && shown && stage(match) !== stage(shown)) pause(match.result && !shown.result ? RESULT_MS : undefined);
    shown = match;
    redraw();
  });
}

/** When this changes, so do the controls. */
const stage = ({ status, round, rematch }: Match) => `${status} ${round} ${rematch?.id}`;

/** Follows a match: on the player's socket if it is theirs, and otherwise on its own. */
export function useLive(id: string): { live?: LiveMatch; problem?: string } {
  const { value: first, problem } = useLoad(
    async () => session?.matches.get(id) ?? asAnyone((client) => client.match(id)),
    [session, session?.error],
  );
  // A match leaves the session when it ends, and is still theirs.
  const heldBy = useRef<typeof session>(undefined);
  if (session?.matches.has(id) || first?.you) heldBy.current = session;
  const own = session?.error ? undefined : heldBy.current === session ? session : undefined;

  useLayoutEffect(() => {
    const isEntered = own && onScreen?.id === id && onScreen.match?.you && !onScreen.signal.aborted;
    if (first && !isEntered) follow(own ? own.live(first) : visitor.live(id, WATCHER));
  }, [first, own]);
  useLayoutEffect(() => () => void (onScreen?.id === id && follow(undefined)), []);
  return { live: onScreen?.id === id ? onScreen : undefined, problem };
}
