import type { Match } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { dateOf, sides, termsOf } from '../words.ts';

function state({ status, result, you, origin, cancelled }: Match): string {
  if (!you) return capitalize(origin);
  if (!result) return status === 'waiting' ? 'Waiting' : you.gesture ? 'Their move' : 'Your move';
  if (result.winner) return result.winner === you.seat ? 'Won' : 'Lost';
  if (result.by === 'cancellation') return cancelled && cancelled !== 'withdrawn' ? capitalize(cancelled) : 'Cancelled';
  return result.by === 'score' ? 'Drawn' : 'Abandoned';
}

export const MatchList = ({ matches }: { matches: readonly Match[] }) => (
  <ul class="matches">
    {matches.map((match) => {
      const [own, other] = sides(match).map((at) => match.seats[at]);
      const name = match.you ? (other.name ?? match.reservedFor?.name) : own.name;
      return (
        <li key={match.id}>
          <a href={`#/match/${match.id}`}>
            <span>
              <bdi>{name ?? (match.origin === 'quick' ? 'Quick match' : capitalize(match.origin))}</bdi>
              <small>{termsOf(match)}</small>
              <small>
                <time dateTime={match.createdAt}>{dateOf(match.createdAt)}</time>
              </small>
            </span>
            <span>
              {state(match)}
              <small>{match.round > 0 && `${own.score}–${other.score}`}</small>
            </span>
          </a>
        </li>
      );
    })}
  </ul>
);
