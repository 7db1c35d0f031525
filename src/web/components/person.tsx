import type { Match } from '../../client/index.ts';
import { nameOfPerson, nameOfSeat } from '../words/names.ts';

/** A seat's name on one line. A long one is cut short, but never the tag that tells it from a namesake. */
export function Person({ match, seat, className }: { match: Match; seat: number; className?: string }) {
  const name = nameOfPerson(match.seats[seat - 1]);
  const tag = nameOfSeat(match, seat).slice(name.length);
  return (
    <span class="person">
      <bdi class={className}>{name}</bdi>
      {tag && <span>{tag}</span>}
    </span>
  );
}
