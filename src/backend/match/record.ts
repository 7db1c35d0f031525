// A match as it is stored, secrets included. With `codec.ts` it is part of the data format.
import type { Complete } from '../../core/complete.ts';
import type { Format } from '../../core/format.ts';
import type { BySeat, MatchState, Round, Seat } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { Status } from '../../protocol/types.ts';

/** Whoever has a seat. A bot's id is its name. */
export interface Occupant {
  kind: 'player' | 'bot';
  id: string;
}

/** How a match came about. */
export type Origin =
  | { kind: 'bot' }
  | { kind: 'invite'; code: string }
  /** `queue` stands for the settings and the pool. */
  | { kind: 'quick'; queue: string }
  | { kind: 'admin'; pool: string | null; tag: string | null }
  | { kind: 'challenge'; for: string }
  /**
   * `for` is null in a rematch against a bot, and in a group's, which has an invite code instead. It shares that with the
   * group's other games, unless it was made under data format 3.
   */
  | { kind: 'rematch'; of: string; for: string | null; code?: string; sharesCode?: true };

export type Cancellation = 'withdrawn' | 'declined' | 'expired' | 'voided';

/** A player's last socket has closed. */
export interface Absence {
  since: number;
  /** Whether it has lasted long enough to be shown. */
  isAway: boolean;
  /** Whether the player was still there when the match started. */
  sawStart?: boolean;
}

/** What is chosen before a match is made. */
export interface Settings {
  /** The rule set's name, and the hash of its content at the time. */
  rules: string;
  rulesId: string;
  /** Whether the rule set is one that a player has brought. */
  ownRules: boolean;
  /** A group's `seats` is its capacity. */
  format: Format;
  moveSeconds: number;
  rated: boolean;
}

/** Hashes by which a request with a `requestId` is known again: of the caller with that id, and of its settings. */
export interface RequestMark {
  key: string;
  settings: string;
}

export interface SaltedRound extends Round {
  salt: string | null;
}

/** A decided round in brief: each seat's gesture, and then a house bot's salt if there is one. */
export type BriefRound = readonly (string | null)[];

/** What a group has to remember besides its game. */
export interface GroupPart {
  /** The latest removals from any of the group's games, oldest first. */
  readonly removals: readonly (readonly [host: string, player: string])[];
  /** The seats whose players have been removed since this game's start. Their names are not shown. */
  readonly removedSeats: readonly Seat[];
  /** Until the start: those from the last game, with all of whom in it starts by itself. */
  readonly awaited: readonly string[];
  /** The code of its next game, once one has been made. That matters to a studio's group, which has none of its own. */
  readonly nextCode: string | null;
}

export const NO_GROUP_PART: GroupPart = { removals: [], removedSeats: [], awaited: [], nextCode: null };

/** The seat of a group's owner. */
export const HOST: Seat = 1;

export interface MatchRecord extends Readonly<Omit<Settings, 'format'>> {
  readonly id: string;
  /** It rises with each change that clients are told of. Other writes leave it alone, and so wake no long poll. */
  readonly version: number;
  readonly status: Status;
  readonly origin: Origin;
  readonly request: RequestMark | null;
  /** In microseconds, to keep the order of matches made in one millisecond. */
  readonly createdAt: number;
  /** When round 1 opened. It is also null for a match that started under data format 1 or 2. */
  readonly startedAt: number | null;
  readonly finishedAt: number | null;
  /** It puts the matches that one node has finished in the same millisecond in order. */
  readonly finishOrder: number;

  /** When the round or the wait runs out. Null once the match has finished. */
  readonly deadline: number | null;
  /** How long was given when the deadline was set. */
  readonly allowedMs: number;
  /** Whether the deadline was set to make up for an outage. */
  readonly wasExtended: boolean;
  /** When the sweeper next looks. It is indexed, so moves leave it behind the deadline, and the sweeper moves it on. */
  readonly checkAt: number | null;

  /** The match starts by itself once it has this many seats, unless its host only hosts. */
  readonly capacity: number;
  /** Those who have joined, the owner first. */
  readonly seats: BySeat<Occupant>;
  /** It may be longer than `seats`. */
  readonly absences: BySeat<Absence | null>;
  /** Whether the owner has come back to a match that was shown to have begun without them. */
  readonly ownerCameLate: boolean;
  /** The engine's state, which holds the pending gestures. Until the start, it has as many seats as the capacity. */
  readonly state: MatchState;
  /** The house bot's commitment to its pending gesture. */
  readonly seal: { salt: string; commitment: string } | null;
  readonly last: SaltedRound | null;
  /** The newest rounds. They move to their own table in bundles, so that most rounds write one row. */
  readonly recent: readonly BriefRound[];

  readonly cancelled: Cancellation | null;
  /** Whether its resignation or cancellation was made for a player who had been banned or erased. */
  readonly evicted: boolean;
  readonly ratingChanges: BySeat<number> | null;
  readonly rematch: { id: string; offeredBy: Seat } | null;
  readonly group: GroupPart;
}

/** The match with a change that clients need not be told of. */
export function sameVersion(match: MatchRecord, changes: Partial<MatchRecord>): MatchRecord {
  return Object.assign(copyOf(match, match.version), changes);
}

/** The match with a change that clients are to be told of. */
export function nextVersion(match: MatchRecord, changes: Partial<MatchRecord>): MatchRecord {
  return Object.assign(copyOf(match, match.version + 1), changes);
}

/** The fields are named because a spread gives each copy another hidden class, which slows all code that reads one. */
function copyOf(match: MatchRecord, version: number): Complete<MatchRecord> {
  return {
    id: match.id,
    version,
    status: match.status,
    origin: match.origin,
    request: match.request,
    createdAt: match.createdAt,
    startedAt: match.startedAt,
    finishedAt: match.finishedAt,
    finishOrder: match.finishOrder,
    deadline: match.deadline,
    allowedMs: match.allowedMs,
    wasExtended: match.wasExtended,
    checkAt: match.checkAt,
    rules: match.rules,
    rulesId: match.rulesId,
    ownRules: match.ownRules,
    moveSeconds: match.moveSeconds,
    rated: match.rated,
    capacity: match.capacity,
    seats: match.seats,
    absences: match.absences,
    ownerCameLate: match.ownerCameLate,
    state: match.state,
    seal: match.seal,
    last: match.last,
    recent: match.recent,
    cancelled: match.cancelled,
    evicted: match.evicted,
    ratingChanges: match.ratingChanges,
    rematch: match.rematch,
    group: match.group,
  };
}

/** The fields of a deadline that is set now. */
export const deadlineIn = (allowedMs: number, now: number) => ({
  deadline: now + allowedMs,
  allowedMs,
  wasExtended: false,
});

/** When the present deadline was set. */
export const openedAt = ({ deadline, allowedMs }: MatchRecord): number => (deadline ?? Infinity) - allowedMs;

/** When a match that is in round 1 started. One that does not say has had its deadline since then. */
export const startOf = (match: MatchRecord): number => match.startedAt ?? openedAt(match);

export function seatOf({ seats }: MatchRecord, player: string | undefined): Seat | null {
  const at = player === undefined ? -1 : seats.findIndex((occupant) => occupant.id === player);
  return at < 0 ? null : at + 1;
}

export function requireSeat(match: MatchRecord, player: string): Seat {
  const seat = seatOf(match, player);
  if (!seat) throw new Refusal('not-a-player', 'You have no seat in this match.');
  return seat;
}

export const hostOnlyHosts = ({ state }: MatchRecord): boolean => state.outBy?.[HOST - 1] === 'hosting';

/** Whether round 1 has opened. The match may have finished since, and may be too old to say when it started. */
export const hasStarted = (match: MatchRecord): boolean =>
  match.startedAt !== null || (match.seats.length === match.capacity && !hostOnlyHosts(match));

export const inviteOf = ({ origin }: MatchRecord): string | null => ('code' in origin && origin.code) || null;

/** The ids of the players who have seats, in order. A bot is no player. */
export function playersOf({ seats }: MatchRecord): string[] {
  const players: string[] = [];
  for (const occupant of seats) if (occupant.kind === 'player') players.push(occupant.id);
  return players;
}

/** The only player who may take seat 2, if it is reserved. */
export const reservedFor = ({ origin }: MatchRecord): string | null => ('for' in origin ? origin.for : null);

/** The players who hear of the match's changes. */
export function audienceOf(match: MatchRecord): string[] {
  const awaited = reservedFor(match);
  return awaited ? [match.seats[0].id, awaited] : playersOf(match);
}

/** The name of the house bot, which sits in seat 2. */
export const botOf = ({ seats }: MatchRecord): string | null => (seats[1]?.kind === 'bot' ? seats[1].id : null);

export const decidedRounds = ({ last }: MatchRecord): number => last?.round ?? 0;

export const isDecided = (match: MatchRecord, round: number): boolean => round >= 1 && round <= decidedRounds(match);

/** The queue that the match is waiting in. Such a match lasts only while its owner is there. */
export const waitingQueue = ({ status, origin }: MatchRecord): string | null =>
  status === 'waiting' && origin.kind === 'quick' ? origin.queue : null;

/** What one player's challenges to another are found by, or else their offers of a rematch. */
export const pairKey = (kind: 'challenge' | 'rematch', from: string, to: string): string =>
  kind === 'challenge' ? `${from} ${to}` : `${from} ${to} ${kind}`;

/** What the later games of a group are found by. Only its first can have the code as its `invite`, which is unique. */
export const codeKey = (code: string): string => `code ${code}`;

/** What a match can be found by, besides its id. */
export interface MatchKeys {
  invite: string | null;
  /** Its queue or its pair of players, while it waits. Only one match at a time can wait in a slot. */
  slot: string | null;
  /** The two players of a challenge or a rematch offer, or the code of a group's later game. The newest is found. */
  pair: string | null;
  request: string | null;
}

export function keysOf(match: MatchRecord): MatchKeys {
  const { origin, status, seats, request } = match;
  if (origin.kind === 'rematch' && origin.sharesCode) {
    return { invite: null, slot: null, pair: codeKey(origin.code ?? ''), request: null };
  }
  const pair = 'for' in origin && origin.for ? pairKey(origin.kind, seats[0].id, origin.for) : null;
  const isWaitingChallenge = status === 'waiting' && origin.kind === 'challenge';
  const slot = isWaitingChallenge ? pair : waitingQueue(match);
  return { invite: inviteOf(match), slot, pair, request: request?.key ?? null };
}
