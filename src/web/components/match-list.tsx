import { isMyTurn, type Match } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { isViewerOut, outIs, pickedSeat } from '../words/group.ts';
import { sides, termsOf } from '../words/match.ts';
import { dateOf } from '../words/time.ts';
import { TimeLeft } from './clock.tsx';

function stateOf(match: Match): string {
  const { status, result, you, origin, cancelled } = match;
  if (!you) return capitalize(origin);
  if (status === 'waiting') return 'Waiting';
  if (match.pick && match.round > 0 && result?.by !== 'cancellation') return stateInGroup(match);
  if (!result) return isMyTurn(match) ? 'Your move' : 'Their move';
  if (result.winner) return result.winner === you.seat ? 'Won' : 'Lost';
  if (result.by === 'cancellation') return cancelled && cancelled !== 'withdrawn' ? capitalize(cancelled) : 'Cancelled';
  return result.by === 'score' ? 'Drawn' : 'Abandoned';
}

function stateInGroup(match: Match): string {
  const { you, pick, result } = match;
  if (isViewerOut(match)) return capitalize(outIs(match));
  if (!result) return isMyTurn(match) ? 'Your move' : 'Still in';
  if (pickedSeat(match) !== you?.seat) return 'Nobody picked';
  return pick === 'winner' ? 'Won' : 'Lost';
}

/** The other player's name, or what kind of match it is if there is none yet. */
function headingOf(match: Match): string {
  const { you, seats, reservedFor, origin } = match;
  if (match.pick) return `Group of ${seats.length}`;
  const [, other] = sides(match);
  const name = you ? (seats[other].name ?? reservedFor?.name) : seats[0].name;
  return name ?? (origin === 'quick' ? 'Quick match' : capitalize(origin));
}

function progressOf(match: Match): string {
  if (match.pick) return `round ${match.round}`;
  return sides(match)
    .map((at) => match.seats[at].score)
    .join('–');
}

export const MatchList = ({ matches, hasDates }: { matches: readonly Match[]; hasDates?: boolean }) => (
  <ul class="matches">
    {matches.map((match) => (
      <li key={match.id}>
        <a href={`#/match/${match.id}`}>
          <span>
            <bdi>{headingOf(match)}</bdi>
            <small>{termsOf(match)}</small>
            {hasDates && (
              <small>
                <time dateTime={match.createdAt}>{dateOf(match.createdAt)}</time>
              </small>
            )}
          </span>
          <span>
            {stateOf(match)}
            <small>
              {match.round > 0 && progressOf(match)}
              {isMyTurn(match) && (
                <>
                  , <TimeLeft match={match} />
                </>
              )}
            </small>
          </span>
        </a>
      </li>
    ))}
  </ul>
);
