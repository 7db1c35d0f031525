import { allSeats, outWord, pickedSeat, playingSeats, seatsIn } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { codeOf } from '../../state/codes.ts';
import { Person } from '../person.tsx';
import { ProjectorLink } from '../share.tsx';

/** Everyone in a group that has begun. After the viewer they keep their places, so that each can be found at a glance. */
export function Roster({ match }: { match: Match }) {
  const own = match.you?.seat;
  const seats = allSeats(match).sort((a, b) => Number(b === own) - Number(a === own));
  const code = own === 1 && codeOf(match.id);
  return (
    <section class="card roster">
      <h2>{match.result ? 'The players' : `${seatsIn(match).length} of ${playingSeats(match).length} still in`}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard. */}
      <ul class="people" aria-label="The players" tabIndex={0}>
        {seats.map((seat) => (
          <li key={seat} class={classOf(match, seat)}>
            <span>
              <Person match={match} seat={seat} />
              {seat === own && ' (you)'}
            </span>
            <small>{stateOf(match, seat)}</small>
          </li>
        ))}
      </ul>
      {code && <ProjectorLink id={match.id} code={code} />}
    </section>
  );
}

function classOf(match: Match, seat: number): string | undefined {
  const { out, moved } = match.seats[seat - 1];
  if (seat === pickedSeat(match)) return match.pick ?? undefined;
  if (out !== null) return 'out';
  return moved && !match.result ? 'moved' : undefined;
}

function stateOf(match: Match, seat: number): string {
  const { out, outBy, moved, away } = match.seats[seat - 1];
  if (seat === pickedSeat(match)) return `the ${match.pick}`;
  if (outBy === 'hosting') return 'only hosts';
  if (outBy === 'absence') return 'was away';
  if (outBy === 'removal') return 'removed';
  if (out !== null) return `${outWord(match)} in round ${out}`;
  if (match.result) return 'not picked';
  if (moved) return '✓ has moved';
  return away ? 'has gone' : 'is choosing';
}
