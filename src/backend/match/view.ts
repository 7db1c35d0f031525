import type { Rules } from '../../core/rules.ts';
import type * as wire from '../../protocol/types.ts';
import {
  audienceOf,
  decidedRounds,
  guestOf,
  type MatchRecord,
  openedAt,
  type SaltedRound,
  seatOf,
  waitingQueue,
} from './record.ts';
import { matchJson, type ShownNames, time, youJson } from './view-json.ts';

/** Gives a player's name by id. */
export type Names = (player: string) => string;

/** A committed state of a match, which can be shown to anyone and gives nothing else away. */
export class MatchView {
  readonly id: string;
  readonly version: number;
  readonly status: wire.Status;
  readonly #match: MatchRecord;
  readonly #names: ShownNames;
  #shared: string | undefined;

  constructor(match: MatchRecord, names: Names) {
    this.id = match.id;
    this.version = match.version;
    this.status = match.status;
    this.#match = match;
    const [first, second] = match.seats;
    const guest = second?.id ?? (match.status === 'waiting' ? guestOf(match) : null);
    this.#names = [names(first.id), guest === null || second?.kind === 'bot' ? guest : names(guest)];
  }

  get isQueued(): boolean {
    return waitingQueue(this.#match) !== null;
  }

  /** When the open round began. */
  get openedAt(): number {
    return openedAt(this.#match);
  }

  seats(player: string): boolean {
    return seatOf(this.#match, player) !== null;
  }

  /** Whether it is unfinished, and the player sits in it or is awaited. */
  isOpenTo(player: string | undefined): boolean {
    return this.status !== 'finished' && audienceOf(this.#match).includes(player ?? '');
  }

  /** How long ago the player made the match; 0 if someone else did. */
  waitOf(player: string | undefined, now: number): number {
    return seatOf(this.#match, player) === 1 ? now - this.#match.createdAt / 1000 : 0;
  }

  /** False if this state cannot have come from that one, which means that a failover has lost commits. */
  follows(earlier: MatchView): boolean {
    const [{ state: before }, { state, last }] = [earlier.#match, this.#match];
    if (this.version < earlier.version || state.round < before.round) return false;
    const isSame = this.version === earlier.version;
    if (isSame && (this.status !== earlier.status || state.round !== before.round)) return false;
    const later = last?.round === before.round ? last.gestures : state.round === before.round ? state.pending : null;
    return before.pending.every((gesture, at) => gesture === null || later === null || gesture === later[at]);
  }

  /** Whether the round has been decided, or never will be. */
  isPast(round: number): boolean {
    return this.#match.status === 'finished' || (round >= 1 && round <= decidedRounds(this.#match));
  }

  as(viewer: string | undefined, now: number): wire.Match {
    return JSON.parse(this.json(viewer, now));
  }

  /** A change goes to several sockets in a row, so the part that they share is written once. */
  json(viewer: string | undefined, now: number): string {
    this.#shared ??= matchJson(this.#match, this.#names);
    return `{${this.#shared},"serverTime":${time(now)},"you":${youJson(this.#match, viewer)}}`;
  }
}

export function viewRound({ round, gestures, winner, reason, salt }: SaltedRound): wire.Round {
  return { round, gestures: [gestures[0], gestures[1]], winner, reason, salt };
}

const ruleViews = new WeakMap<Rules, wire.RuleSet>();

export function viewRules(rules: Rules): wire.RuleSet {
  const view = ruleViews.get(rules) ?? {
    name: rules.name,
    gestures: [...rules.gestures],
    wins: rules.wins.map(({ winner, loser }) => ({ winner, loser, reason: rules.judge(winner, loser).reason })),
  };
  ruleViews.set(rules, Object.freeze(view));
  return view;
}
