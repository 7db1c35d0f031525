// A match as it is stored, secrets included. It is part of the data format: a change here needs a migration.
import type { Format, MatchState, Round, Seat } from '../../core/match.ts';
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
  | { kind: 'rematch'; of: string };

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
  /** In microseconds, to keep the order of matches made in one millisecond. */
  readonly createdAt: number;
  readonly deadline: number | null;
  /** How many milliseconds were given when the deadline was set, and whether that was to make up for an outage. */
  readonly span: number;
  readonly wasPutOff: boolean;
  /** When the sweeper next looks. Moves leave it alone, so they touch no index. */
  readonly checkAt: number | null;
  readonly rematch: { id: string; offeredBy: Seat } | null;
  readonly seats: readonly [Occupant, Occupant | null];
  readonly state: MatchState;
  /** The house bot's commitment to its pending gesture. */
  readonly seal: { salt: string; commitment: string } | null;
  readonly last: SaltedRound | null;
  /** The newest rounds. They move to their own table in bundles, so that most rounds write one row. */
  readonly recent: readonly BriefRound[];
}

export function seatOf({ seats }: MatchRecord, player: string | undefined): Seat | null {
  if (!player) return null;
  return seats[0].id === player ? 1 : seats[1]?.id === player ? 2 : null;
}

export const playersOf = ({ seats }: MatchRecord): string[] =>
  seats.flatMap((seat) => (seat?.kind === 'player' ? seat.id : []));

/** The name of the house bot, which sits in seat 2. */
export const botOf = ({ seats }: MatchRecord): string | null => (seats[1]?.kind === 'bot' ? seats[1].id : null);

export const decidedRounds = ({ last }: MatchRecord): number => last?.round ?? 0;

/** The queue that the match is waiting in. Such a match lasts only while its owner is there. */
export const waitingQueue = ({ status, origin }: MatchRecord): string | null =>
  status === 'waiting' && origin.kind === 'quick' ? origin.queue : null;
