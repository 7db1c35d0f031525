import { Fragment } from 'preact';
import { fateOf, type Pile, peopleIn, pilesIn } from '../../../client/group-words.ts';
import type { Match, Round } from '../../../client/index.ts';
import type { Display } from '../../../core/display.ts';
import { foldPiles } from '../../words/piles.ts';
import { Hand } from '../hand.tsx';
import { Person } from '../person.tsx';

/** A round of more people than this is told in numbers alone. */
const MOST_NAMED = 12;

const NO_MOVE = { 'no move': '⏳' };

interface Props {
  match: Match;
  round: Round;
  emoji?: Display['emoji'];
  /** How many piles there is room for. */
  most?: number;
}

function sizeFor(count: number): string {
  if (count <= 3) return 'few-piles';
  if (count <= 6) return 'some-piles';
  return count <= 16 ? 'many-piles' : 'most-piles';
}

/** A decided round, with a pile for each gesture. */
export function Reveal({ match, round, emoji, most = Infinity }: Props) {
  const piles = pilesIn(match, round);
  const own = match.you?.seat ?? 0;
  const { shown, folded } = foldPiles(piles, own, most);
  const isNamed = peopleIn(piles) <= MOST_NAMED;
  const isDraw = piles.every(({ staysIn }) => staysIn);
  const toneOf = ({ staysIn }: Pile) => (staysIn === (match.pick === 'winner') ? 'lucky' : 'unlucky');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard.
    <ul class={`piles ${sizeFor(shown.length)}`} aria-label={`Round ${round.round}`} tabIndex={0}>
      {shown.map((pile) => (
        <li key={pile.gesture} class={isDraw ? undefined : toneOf(pile)} aria-current={pile.seats.includes(own)}>
          <span class="heap">
            <Hand gesture={pile.gesture ?? 'no move'} emoji={pile.gesture === null ? NO_MOVE : emoji} />
            <b>{pile.seats.length}</b>
          </span>
          <span class="gesture">{pile.gesture ?? 'no move'}</span>
          <strong>{fateOf(match, pile, piles)}</strong>
          <Names match={match} seats={isNamed ? pile.seats : pile.seats.filter((seat) => seat === own)} />
        </li>
      ))}
      {folded.length > 0 && (
        <li class="folded">
          <span class="heap">
            <b>{peopleIn(folded)}</b>
          </span>
          in {folded.length} more piles
        </li>
      )}
    </ul>
  );
}

/** The viewer comes first, so that they are seen even where a long list is cut short. */
export function Names({ match, seats }: { match: Match; seats: number[] }) {
  const isViewer = (seat: number) => seat === match.you?.seat;
  const ordered = [...seats.filter(isViewer), ...seats.filter((seat) => !isViewer(seat))];
  return (
    <span class="list-of-names">
      {ordered.map((seat, place) => (
        <Fragment key={seat}>
          {place > 0 && ' '}
          <span>
            {isViewer(seat) ? <b>you</b> : <Person match={match} seat={seat} />}
            {place < ordered.length - 1 && ','}
          </span>
        </Fragment>
      ))}
    </span>
  );
}
