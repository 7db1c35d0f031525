import { explainRound, fateOf, pilesIn } from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { nameOf } from '../hand.tsx';
import { Names } from './reveal.tsx';

interface Props {
  match: Match;
  rounds: readonly Round[];
  emoji?: Display['emoji'];
}

/** The page is drawn again at every move, so only this many rounds are shown, and a larger pile is only counted. */
const MOST_SHOWN = 20;
const MOST_NAMED = 12;

function Members({ match, seats }: { match: Match; seats: number[] }) {
  if (seats.length <= MOST_NAMED) return <Names match={match} seats={seats} />;
  return <>{seats.includes(match.you?.seat ?? 0) ? `you and ${seats.length - 1} others` : `${seats.length} people`}</>;
}

export function GroupHistory({ match, rounds, emoji }: Props) {
  if (rounds.length === 0) return null;
  return (
    <section class="card past-rounds">
      <h2>Past rounds</h2>
      <ol class="rounds" reversed start={rounds.length}>
        {rounds
          .slice(-MOST_SHOWN)
          .toReversed()
          .map((round) => (
            <li key={round.round}>
              {explainRound(match, round)}
              {pilesIn(match, round).map((pile, _, piles) => (
                <small key={pile.gesture}>
                  <strong>
                    {pile.gesture === null ? 'no move' : nameOf({ gesture: pile.gesture, emoji })},{' '}
                    {fateOf(match, pile, piles).replace('still in', 'stayed in')}:
                  </strong>{' '}
                  <Members match={match} seats={pile.seats} />
                </small>
              ))}
            </li>
          ))}
      </ol>
    </section>
  );
}
