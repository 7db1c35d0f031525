import { useEffect, useState } from 'preact/hooks';
import { hasCode, type LiveMatch, type Match } from '../client/index.ts';
import { client, forgetPlayer } from './session.ts';

/** Carries a new match to its view, which must see the house's first commitment before the first move is sent. */
let arrival: { match: Match; gesture?: string } | undefined;

export function enter(match: Match, gesture?: string): void {
  arrival = { match, gesture };
  location.hash = `#/match/${match.id}`;
}

/** Follows a match, and draws the view again whenever it changes. `opening` is a gesture that is yet to be played. */
export function useLive(id: string): { live?: LiveMatch; opening?: string } {
  const [state, setState] = useState<{ live?: LiveMatch; opening?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const known = arrival?.match.id === id ? arrival : undefined;
    arrival = undefined;
    const live = client.live(known?.match ?? id);
    const stop = live.subscribe(() => {
      if (!hasCode(live.error, 'unauthorized')) return setState({ live, opening: known?.gesture });
      forgetPlayer();
      setAttempt(attempt + 1);
    });
    return () => {
      stop();
      live.close();
      // Whoever walks away from the queue or a rematch offer would be paired unawares, and lose on time.
      const { status, you } = live.match ?? {};
      if (status === 'waiting' && you && !you.invite) client.cancel(id).catch(() => {});
    };
  }, [id, attempt]);
  return state;
}
