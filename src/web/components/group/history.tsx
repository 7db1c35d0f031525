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

/** Each round lists everyone in it, and the page is drawn again at every move, so only this many are shown. */
const MOST_SHOWN = 20;

export function GroupHistory({ match, rounds, emoji }: Props) {
  if (rounds.length === 0) return null;
  return (
    <section class="card">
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
                    {fateOf(match, pile, piles)}:
                  </strong>{' '}
                  <Names match={match} seats={pile.seats} />
                </small>
              ))}
            </li>
          ))}
      </ol>
    </section>
  );
}
