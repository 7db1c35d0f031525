// The one way out: everything that may be shown of a match is listed here, and nothing stored is copied whole.
// It is written as text because building objects for JSON.stringify takes several times as long, on every move.
import { LRUCache } from 'lru-cache';
import { poolOf } from '../pairing/terms.ts';
import { guestOf, type MatchRecord, type SaltedRound, seatOf } from './record.ts';

/** The names of seat 1, and of whoever has seat 2 or is awaited in it. */
export type ShownNames = readonly [string, string | null];

/** For ids, hashes and the server's own words, which need no escaping. */
const word = (value: string | null | undefined): string => (value == null ? 'null' : `"${value}"`);

/** For anything that someone has typed. */
const text = (value: string | null): string =>
  value === null || /^[\w -]*$/.test(value) ? word(value) : JSON.stringify(value);

// Formatting a date costs more than the rest of a view, and busy matches keep showing the same few seconds.
const seconds = new LRUCache<number, string>({
  max: 4096,
  memoMethod: (second) => new Date(second * 1000).toISOString().slice(0, -4),
});
const MILLISECONDS = Array.from({ length: 1000 }, (_, ms) => `${String(ms).padStart(3, '0')}Z"`);

export function time(ms: number | null): string {
  if (ms === null) return 'null';
  const second = Math.floor(ms / 1000);
  return `"${seconds.get(second) ?? seconds.memo(second)}${MILLISECONDS[Math.floor(ms - second * 1000)]}`;
}

/** The fields that are the same for everyone. */
export function matchJson(match: MatchRecord, names: ShownNames): string {
  const { state, last, rematch } = match;
  const { format, result } = state;
  const isReserved = !match.seats[1] && names[1] !== null;
  // Joined, it is one flat string, which is far cheaper to keep and to send than a hundred pieces.
  return [
    `"id":"${match.id}","version":${match.version},"status":"${match.status}","origin":"${match.origin.kind}"`,
    `"createdAt":${time(match.createdAt / 1000)},"finishedAt":${time(match.finishedAt)},"rules":${text(match.rules)}`,
    `"firstTo":${format.firstTo ?? null},"rounds":${format.rounds ?? null},"moveSeconds":${match.moveSeconds}`,
    `"rated":${match.rated},"seats":[${seatJson(match, 0, names[0])},${seatJson(match, 1, names[1])}]`,
    `"reservedFor":${isReserved ? `{"id":${word(guestOf(match))},"name":${text(names[1])}}` : null}`,
    `"round":${match.seats[1] ? state.round : 0},"deadline":${time(match.deadline)}`,
    `"last":${last && roundJson(last)},"result":${result && `{"winner":${result.winner},"by":"${result.by}"}`}`,
    `"cancelled":${word(match.cancelled)}`,
    `"rematch":${rematch && `{"id":"${rematch.id}","offeredBy":${rematch.offeredBy}}`}`,
  ].join();
}

function seatJson(
  { seats, state, seal, absences, ratingChanges }: MatchRecord,
  at: number,
  name: string | null,
): string {
  const occupant = seats[at];
  return (
    `{"kind":"${occupant?.kind ?? 'open'}","id":${word(occupant?.id)},"name":${text(occupant && name)},` +
    `"score":${state.scores[at]},"moved":${state.pending[at] !== null},` +
    `"commitment":${word(occupant?.kind === 'bot' ? seal?.commitment : null)},` +
    `"away":${absences[at]?.isAway ?? false},"ratingChange":${ratingChanges ? JSON.stringify(ratingChanges[at]) : null}}`
  );
}

const roundJson = ({ round, gestures, winner, reason, salt }: SaltedRound): string =>
  `{"round":${round},"gestures":[${text(gestures[0])},${text(gestures[1])}],"winner":${winner},` +
  `"reason":${text(reason)},"salt":${word(salt)}}`;

/** The one field that depends on who is looking. */
export function youJson(match: MatchRecord, viewer: string | undefined): string {
  const { state, status, origin } = match;
  const seat = seatOf(match, viewer);
  const invite = status === 'waiting' && origin.kind === 'invite' ? origin.code : null;
  return seat ? `{"seat":${seat},"gesture":${text(state.pending[seat - 1])},"invite":${word(invite)}}` : 'null';
}

/** What the studio sees besides a watcher's view. */
export function studioJson({ origin }: MatchRecord, accounts: (string | null)[]): string {
  const own =
    origin.kind === 'admin' ? origin : { pool: origin.kind === 'quick' ? poolOf(origin.queue) : null, tag: null };
  return `"pool":${text(own.pool)},"tag":${text(own.tag)},"accounts":${JSON.stringify(accounts)}`;
}
