import { outWord, pickedSeat, seatsIn } from '../../../client/group-words.ts';
import type { Match, Seat } from '../../../client/index.ts';
import { nameOfPerson } from '../../words/names.ts';

/** Everyone in a group that has begun. They keep their places, so that each can be found at a glance. */
export function Roster({ match }: { match: Match }) {
  const stillIn = seatsIn(match).length;
  return (
    <section class="card roster">
      <h2>{match.result ? 'The players' : `${stillIn} of ${match.seats.length} still in`}</h2>
      <ul class="people">
        {match.seats.map((seat, at) => (
          <li key={seat.id} class={classOf(match, seat, at)}>
            <Person match={match} at={at} />
            <small>{stateOf(match, seat, at)}</small>
          </li>
        ))}
      </ul>
    </section>
  );
}

export const Person = ({ match: { seats, you }, at }: { match: Match; at: number }) => (
  <span class="person">
    <bdi>{nameOfPerson(seats[at])}</bdi>
    {at + 1 === you?.seat && <span>(you)</span>}
  </span>
);

function classOf(match: Match, { out, moved }: Seat, at: number): string | undefined {
  if (at + 1 === pickedSeat(match)) return match.pick ?? undefined;
  if (out !== null) return 'out';
  return moved && !match.result ? 'moved' : undefined;
}

function stateOf(match: Match, { out, moved, away }: Seat, at: number): string {
  if (at + 1 === pickedSeat(match)) return `the ${match.pick}`;
  if (out !== null) return `${outWord(match)} in round ${out}`;
  if (match.result) return 'not picked';
  if (moved) return '✓ has moved';
  return away ? 'has gone' : 'is choosing';
}
