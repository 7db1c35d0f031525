import type { BySeat, MatchState, Round, Seat } from '../core/match.ts';

export interface Player {
  id: string;
  name: string;
}

export interface Sitter extends Player {
  kind: 'player' | 'bot';
}

export interface StoredRound extends Round {
  salt: string | null;
}

/** A decided round in brief: the two gestures, and a house bot's salt. */
export type Played = readonly [first: string, second: string, salt?: string];

/** A match as it is stored, secrets included. It is part of the data format: a change here needs a migration. */
export interface StoredMatch {
  readonly id: string;
  /** Rises with every write, and guards against lost updates. */
  readonly revision: number;
  /** What clients see. Putting off an expiry leaves it alone, or a long poll would wake itself for ever. */
  readonly version: number;
  /** In microseconds, to keep the order of matches made in one millisecond. */
  readonly createdAt: number;
  readonly deadline: number | null;
  /** When the sweeper next looks; never after the deadline. Moves leave it alone, so they touch no index. */
  readonly checkAt: number | null;
  /** For how many milliseconds after an outage the deadline is not enforced. */
  readonly grace: number;
  readonly rules: string;
  readonly rulesId: string;
  readonly moveSeconds: number;
  readonly rated: boolean;
  /** A quick match's settings and pool. */
  readonly queue: string | null;
  readonly invite: string | null;
  readonly rematchOf: string | null;
  readonly rematch: { id: string; offeredBy: Seat } | null;
  readonly seats: readonly [Sitter, Sitter | null];
  readonly state: MatchState;
  /** The house bot's commitment to its pending gesture. */
  readonly seal: { salt: string; commitment: string } | null;
  readonly last: StoredRound | null;
  /** The newest rounds. They move to their own table in bundles, so that most rounds write one row. */
  readonly recent: readonly Played[];
}

export type Status = 'waiting' | 'playing' | 'finished';

export const statusOf = ({ state, seats }: StoredMatch): Status =>
  state.result ? 'finished' : seats[1] ? 'playing' : 'waiting';

export interface Rating {
  rating: number;
  deviation: number;
  volatility: number;
  matches: number;
}

export const UNRATED: Rating = { rating: 1500, deviation: 350, volatility: 0.06, matches: 0 };

export interface Write {
  /** The match as it was read, or null for a new one. */
  before: StoredMatch | null;
  after: StoredMatch;
  /** Rounds that leave `recent` with this write; the last of them is `after.last`. */
  bundle: readonly Played[] | null;
  /** Called inside the transaction, with both ratings locked. */
  rate?(ratings: BySeat<Rating>): BySeat<Rating>;
}

/** Writes that commit together or not at all. */
export type Change = readonly Write[];
