import type { CheckedRound, Match } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { sides, winnerIs } from '../../words/match.ts';
import { wordsFor } from '../../words/words-for.ts';
import { nameOf } from '../hand.tsx';

interface Props {
  match: Match;
  rounds: readonly CheckedRound[];
  emoji?: Display['emoji'];
}

export function PairHistory({ match, rounds, emoji }: Props) {
  if (rounds.length === 0) return null;
  const verified = rounds.filter((round) => round.verified).length;
  const [near, far] = sides(match);
  return (
    <section class="card">
      {/* The board is out of sight for someone who has scrolled down to tap, so the score is here too. */}
      <div class="title">
        <h2>Past rounds</h2>
        <strong>{wordsFor(match).listProgress(match)}</strong>
      </div>
      {verified > 0 && (
        <p class="verified">
          ✓ The house's commitment checked out in {verified === 1 ? '1 round' : `${verified} rounds`}: it chose before
          it saw {match.you ? 'your' : 'the'} move.
        </p>
      )}
      <ol class="rounds" reversed>
        {rounds.toReversed().map(({ round, gestures, winner, reason }) => (
          <li key={round}>
            <bdi>{nameOf({ gesture: gestures[near] as string, emoji })}</bdi> against{' '}
            <bdi>{nameOf({ gesture: gestures[far] as string, emoji })}</bdi>
            <small>
              {winner ? (
                <>
                  {reason}. <strong class={winner === near + 1 ? 'ready' : 'gone'}>{winnerIs(match, winner)}.</strong>
                </>
              ) : (
                'A draw.'
              )}
            </small>
          </li>
        ))}
      </ol>
    </section>
  );
}
