import { useNewestGame } from '../state/newest-game.ts';
import { inWords } from '../words/problems.ts';
import { MatchView, Unavailable } from './match.tsx';

/** What a link for watchers shows. With a group's `code`, the room can join from it. */
export function WatchScreen({ id, code }: { id: string; code?: string }) {
  const { match, rounds = [], isOffline = false, error } = useNewestGame(id);
  if (error) return <Unavailable problem={inWords(error)} />;
  if (!match) return <h1 class="caption">Loading the match…</h1>;
  return <MatchView shown={{ id: match.id, match, rounds, isOffline, error }} code={code} />;
}
