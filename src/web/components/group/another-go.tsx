import { hostOnlyHosts, isHost, wasCalledOff } from '../../../client/group-words.ts';
import { type Match, ThrowdownError } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { codeOf, noteCode } from '../../state/codes.ts';
import { noteGameBefore } from '../../state/earlier-games.ts';
import { openMatches } from '../../state/matches.ts';
import { useNewestGame } from '../../state/newest-game.ts';
import { enter } from '../../state/on-screen.ts';
import { goTo } from '../../state/route.ts';
import { nameOfSeat } from '../../words/names.ts';
import { Action } from '../controls.tsx';

/** In a larger group, a socket from each phone to a game that it has not joined would slow the room's own screen. */
const MOST_WHO_WATCH_NEXT = 32;

/** The button stays the same one, in the same place, whatever the others do. */
export function AnotherGo({ match }: { match: Match }) {
  const { rematch, seats } = match;
  const { run, busy } = useAction();
  const joined = openMatches.value.find(({ id }) => id === rematch?.id);
  const watched = useNewestGame(seats.length <= MOST_WHO_WATCH_NEXT ? rematch?.id : undefined).match;
  const next = joined ?? watched;
  const isOnOffer = Boolean(rematch) && !next?.result;
  const waitsForHost = hostOnlyHosts(match) && !isHost(match) && !isOnOffer;
  return (
    <div class="pair">
      <Action primary busy={busy} disabled={waitsForHost} onClick={() => run(() => askFor(match))}>
        Another go
      </Action>
      <Action href="#/">New match</Action>
      <p class="rematch-note" role="status">
        {waitsForHost ? 'The host decides if there is another go.' : noteOn(match, next)}
      </p>
    </div>
  );
}

function noteOn(match: Match, next: Match | undefined): string {
  if (!match.rematch) return '';
  // With no view of the next game, only what stays true can be said.
  if (!next) return `${nameOfSeat(match, match.rematch.offeredBy)} asked for another go.`;
  if (next.status === 'waiting') return `${nameOfSeat(next, 1)} is hosting another go.`;
  if (next.status === 'playing') return 'The next game has started.';
  return wasCalledOff(next) ? 'The next game was called off.' : 'The next game is over.';
}

/** Whoever asks too late is a latecomer to the next game. */
async function askFor({ id }: Match): Promise<void> {
  const code = codeOf(id);
  try {
    const next = await enter((session) => session.rematch(id));
    noteCode(next.id, code);
    noteGameBefore(next.id, id);
  } catch (error) {
    if (!(error instanceof ThrowdownError && error.matchId)) throw error;
    goTo(code ? `#/join/${code}` : `#/match/${error.matchId}`);
  }
}
