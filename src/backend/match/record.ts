// A match as it is stored, secrets included. With `codec.ts` it is part of the data format: a change needs a migration.
import type { BySeat, Format, MatchState, Round, Seat } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { Status } from '../../protocol/types.ts';

/** A bot's id is its name. */
export interface Occupant {
  kind: 'player' | 'bot';
  id: string;
}

export type Origin =
  | { kind: 'bot' }
  | { kind: 'invite'; code: string }
  /** `queue` stands for the settings and the pool. */
  | { kind: 'quick'; queue: string }
  | { kind: 'admin'; pool: string | null; tag: string | null }
  | { kind: 'challenge'; for: string }
  | { kind: 'rematch'; of: string; for: string | null };

export type Cancellation = 'withdrawn' | 'declined' | 'expired';

/** A player's socket closed at this time. Only `isAway` is shown. */
export interface Absence {
  since: number;
  isAway: boolean;
  /** Whether the player was still there when the open round began. */
  sawRoundOpen?: boolean;
}

/** What is settled before a match is made. */
export interface Terms {
  rules: string;
  rulesId: string;
  format: Format;
  moveSeconds: number;
  rated: boolean;
}

export interface SaltedRound extends Round {
  salt: string | null;
}

/** A decided round in brief: the two gestures, and a house bot's salt. */
export type BriefRound = readonly [first: string, second: string, salt?: string];

export interface MatchRecord extends Readonly<Omit<Terms, 'format'>> {
  readonly id: string;
  /** What clients see. Putting off an expiry leaves it alone, or a long poll would wake itself for ever. */
  readonly version: number;
  readonly status: Status;
  readonly origin: Origin;
  /** Hashes of the caller with their `requestId`, and of the settings that came with it. */
  readonly request: { key: string; settings: string } | null;
  /** In microseconds, to keep the order of matches made in one millisecond. */
  readonly createdAt: number;
  readonly finishedAt: number | null;
  readonly deadline: number | null;
  /** How many milliseconds were given when the deadline was set, and whether that was to make up for an outage. */
  readonly span: number;
  readonly wasExtended: boolean;
  /** When the sweeper next looks. Moves leave it alone, so they touch no index. */
  readonly checkAt: number | null;
  readonly rematch: { id: string; offeredBy: Seat } | null;
  readonly seats: readonly [Occupant, Occupant | null];
  readonly absences: BySeat<Absence | null>;
  readonly state: MatchState;
  /** The house bot's commitment to its pending gesture. */
  readonly seal: { salt: string; commitment: string } | null;
  readonly last: SaltedRound | null;
  /** The newest rounds. They move to their own table in bundles, so that most rounds write one row. */
  readonly recent: readonly BriefRound[];
  readonly cancelled: Cancellation | null;
  readonly ratingChanges: BySeat<number> | null;
}

/** A change that clients can see. */
export const changed = (match: MatchRecord, changes: Partial<MatchRecord>): MatchRecord => ({
  ...match,
  ...changes,
  version: match.version + 1,
});

export const clock = (now: number, span: number, wasExtended = false) => ({ deadline: now + span, span, wasExtended });

/** When the present deadline was set. */
export const openedAt = ({ deadline, span }: MatchRecord): number => (deadline ?? Infinity) - span;

export function seatOf({ seats }: MatchRecord, player: string | undefined): Seat | null {
  if (!player) return null;
  return seats[0].id === player ? 1 : seats[1]?.id === player ? 2 : null;
}

export function requireSeat(match: MatchRecord, player: string): Seat {
  const seat = seatOf(match, player);
  if (!seat) throw new Refusal('not-a-player', 'You have no seat in this match.');
  return seat;
}

export const playersOf = ({ seats: [first, second] }: MatchRecord): string[] =>
  second?.kind === 'player' ? [first.id, second.id] : [first.id];

/** The only player who may take seat 2, if there is one. */
export const guestOf = ({ origin }: MatchRecord): string | null => ('for' in origin ? origin.for : null);

/** The players who hear of the match's changes. */
export function audienceOf(match: MatchRecord): string[] {
  const guest = guestOf(match);
  return guest ? [match.seats[0].id, guest] : playersOf(match);
}

/** The name of the house bot, which sits in seat 2. */
export const botOf = ({ seats }: MatchRecord): string | null => (seats[1]?.kind === 'bot' ? seats[1].id : null);

export const decidedRounds = ({ last }: MatchRecord): number => last?.round ?? 0;

/** The queue that the match is waiting in. Such a match lasts only while its owner is there. */
export const waitingQueue = ({ status, origin }: MatchRecord): string | null =>
  status === 'waiting' && origin.kind === 'quick' ? origin.queue : null;

export const pairKey = (challenger: string, opponent: string): string => `${challenger} ${opponent}`;

/** What a match can be found by, besides its id and code. Only one match at a time can wait in a slot. */
export function keysOf(match: MatchRecord): Record<'slot' | 'pair' | 'request', string | null> {
  const { origin, status, seats, request } = match;
  const pair = origin.kind === 'challenge' ? pairKey(seats[0].id, origin.for) : null;
  return { slot: waitingQueue(match) ?? (status === 'waiting' ? pair : null), pair, request: request?.key ?? null };
}
