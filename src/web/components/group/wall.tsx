import { pickedSeat } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { Person } from '../person.tsx';

/** The more names there are, the smaller they are set. */
function sizeFor(count: number): string {
  if (count <= 12) return 'handful';
  if (count <= 40) return 'dozens';
  return count <= 110 ? 'crowd' : 'hall';
}

/** Names in a box whose size does not depend on them, so that an arrival moves nothing outside it. */
export function Wall({ match, seats, label }: { match: Match; seats: number[]; label: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard.
    <ul class={`wall ${sizeFor(seats.length)}`} aria-label={label} tabIndex={0}>
      {seats.map((seat) => {
        const { id, moved, away } = match.seats[seat - 1];
        const hasMoved = moved && !match.result;
        const isGone = away && !hasMoved && seat !== pickedSeat(match);
        return (
          <li key={id} class={hasMoved ? 'moved' : isGone ? 'away' : undefined}>
            <Person match={match} seat={seat} />
            {seat === match.you?.seat && <small>you</small>}
            {seat === 1 && match.round === 0 && <small>host</small>}
            {isGone && <small>has gone</small>}
            {hasMoved && (
              <small role="img" aria-label="has moved">
                ✓
              </small>
            )}
          </li>
        );
      })}
    </ul>
  );
}
