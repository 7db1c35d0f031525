import { isMyTurn, type Match } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { termsOf } from '../words/match.ts';
import { dateOf } from '../words/time.ts';
import { wordsFor } from '../words/words-for.ts';
import { TimeLeft } from './clock.tsx';

function stateOf(match: Match): string {
  const { status, result, you, origin, cancelled } = match;
  if (!you) return capitalize(origin);
  if (status === 'waiting') return 'Waiting';
  if (result?.by === 'cancellation')
    return cancelled && cancelled !== 'withdrawn' ? capitalize(cancelled) : 'Cancelled';
  return wordsFor(match).listState(match);
}

export const MatchList = ({ matches, hasDates }: { matches: readonly Match[]; hasDates?: boolean }) => (
  <ul class="matches">
    {matches.map((match) => (
      <li key={match.id}>
        <a href={`#/match/${match.id}`}>
          <span>
            <bdi>{wordsFor(match).listHeading(match)}</bdi>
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
              {match.round > 0 && wordsFor(match).listProgress(match)}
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
