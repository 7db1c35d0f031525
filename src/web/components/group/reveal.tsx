import type { Match, Round } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { fateOf, type Pile, pilesIn } from '../../words/group.ts';
import { Hand } from '../hand.tsx';

interface Props {
  match: Match;
  round: Round;
  emoji?: Display['emoji'];
}

/** A decided round, with people grouped by what they played. */
export function Reveal({ match, round, emoji }: Props) {
  const piles = pilesIn(match, round);
  const isGoodNews = (pile: Pile) => pile.staysIn === (match.pick === 'winner');
  const isDraw = piles.every(({ staysIn }) => staysIn);
  const toneOf = (pile: Pile) => (isGoodNews(pile) ? 'ready' : 'gone');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard.
    <ul class="piles" aria-label={`Round ${round.round}`} tabIndex={0}>
      {piles.map((pile) => (
        <li key={pile.gesture}>
          {pile.gesture === null ? (
            <Hand gesture="no move" emoji={NO_MOVE} />
          ) : (
            <Hand gesture={pile.gesture} emoji={emoji} />
          )}
          <span class="gesture">{pile.gesture ?? 'no move'}</span>
          <strong class={isDraw ? undefined : toneOf(pile)}>
            {pile.seats.length > 1 && `${pile.seats.length} `}
            {fateOf(match, pile, piles)}
          </strong>
          <Names match={match} seats={pile.seats} />
        </li>
      ))}
    </ul>
  );
}

const NO_MOVE = { 'no move': '⏳' };

export const Names = ({ match, seats }: { match: Match; seats: number[] }) => (
  <span class="list-of-names">
    {seats.map((at, place) => (
      <span key={at}>
        {place > 0 && ', '}
        {at + 1 === match.you?.seat ? <b>you</b> : <bdi>{match.seats[at].name}</bdi>}
      </span>
    ))}
  </span>
);
