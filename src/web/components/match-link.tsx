import { isMyTurn, type Match } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { termsOf } from '../words/match.ts';
import { dateOf } from '../words/time.ts';
import { wordsFor } from '../words/words-for.ts';
import { TimeLeft } from './clock.tsx';

function stateOf(match: Match): string {
  const { status, result, you, origin, cancelled, evicted } = match;
  if (!you) return capitalize(origin);
  if (status === 'waiting') return 'Waiting';
  const isPlainCancellation = !cancelled || cancelled === 'withdrawn' || evicted;
  if (result?.by === 'cancellation') return isPlainCancellation ? 'Cancelled' : capitalize(cancelled);
  return wordsFor(match).listState(match);
}

export const MatchLink = ({ match, hasDate }: { match: Match; hasDate?: boolean }) => (
  <a href={`#/match/${match.id}`}>
    <span>
      <bdi>{wordsFor(match).listHeading(match)}</bdi>
      <small>{termsOf(match)}</small>
      {hasDate && (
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
);
