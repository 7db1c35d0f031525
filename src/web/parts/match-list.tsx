import type { Match } from '../../client/index.ts';
import { lengthOf } from '../../core/match.ts';
import { sides } from '../words.ts';

function state({ status, result, you }: Match): string {
  if (!result) return status === 'waiting' ? 'Waiting' : you?.gesture ? 'Their move' : 'Your move';
  if (result.winner) return result.winner === you?.seat ? 'Won' : 'Lost';
  return result.by === 'score' ? 'Drawn' : result.by === 'cancellation' ? 'Cancelled' : 'Abandoned';
}

export const MatchList = ({ matches }: { matches: readonly Match[] }) => (
  <ul class="matches">
    {matches.map((match) => {
      const [own, other] = sides(match).map((at) => match.seats[at]);
      return (
        <li key={match.id}>
          <a href={`#/match/${match.id}`}>
            <span>
              <bdi>{other.name ?? 'No opponent'}</bdi>
              <small>
                {match.rules}, {lengthOf(match)}
              </small>
            </span>
            <span>
              {state(match)}
              <small>{other.name !== null && `${own.score}–${other.score}`}</small>
            </span>
          </a>
        </li>
      );
    })}
  </ul>
);
