import { fateOf, type Pile, pilesIn } from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { nameOfPerson } from '../../words/names.ts';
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

/** The viewer comes first, so that they are seen even where a long list is cut short. */
export function Names({ match, seats }: { match: Match; seats: number[] }) {
  const isViewer = (seat: number) => seat === match.you?.seat;
  const ordered = [...seats.filter(isViewer), ...seats.filter((seat) => !isViewer(seat))];
  return (
    <span class="list-of-names">
      {ordered.map((seat, place) => (
        <span key={seat}>
          {place > 0 && ', '}
          {isViewer(seat) ? <b>you</b> : <bdi>{nameOfPerson(match.seats[seat - 1])}</bdi>}
        </span>
      ))}
    </span>
  );
}
