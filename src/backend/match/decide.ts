// What each command does to a match. Nothing here waits, writes, reads a clock or draws a random number.
import { type Result, startMatch } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { attend, lapsesAt, leave, noticeAbsences, withNextCheck } from './presence.ts';
import {
  botOf,
  type Cancellation,
  changed,
  clock,
  guestOf,
  type MatchRecord,
  type Occupant,
  requireSeat,
  seatOf,
  type Terms,
} from './record.ts';
import { acted, type HouseMove, type Move, moved, sealed } from './round.ts';

/** What is to be done about a deadline. */
export type DeadlineRuling = 'wait' | 'extend' | 'enforce';

/** Acts on whatever has run out by `cutoff`. `rule` says whether a deadline is fair. */
interface CheckClocks {
  type: 'check-clocks';
  cutoff: number;
  rule(match: MatchRecord): DeadlineRuling;
}

export type MatchCommand =
  | { type: 'read'; player?: string }
  /** Refuses as a join would, and changes nothing. */
  | { type: 'preview'; player?: string }
  | { type: 'join' | 'accept' | 'resign' | 'cancel'; player: string }
  | { type: 'leave'; player: string; lastSeenAt: number }
  /** For a player who is banned or erased: resigns, withdraws or declines, whichever fits. */
  | { type: 'evict'; player: string }
  | { type: 'seat-bot'; bot: string; opening: HouseMove }
  | ({ type: 'move' } & Move)
  | { type: 'withdraw' }
  | { type: 'note-rematch'; rematch: MatchRecord['rematch'] }
  | CheckClocks
  /** Rewrites a match after a write of it has failed, and extends its deadline if the failure has cost time. */
  | { type: 'recover'; isOwedTime(match: MatchRecord): boolean };

export type MatchEvent =
  | { type: 'seated'; player: string }
  | { type: 'started' }
  | { type: 'moved' }
  | { type: 'round-decided' }
  | { type: 'finished'; by: Result['by'] };

/** The next match, which is the very same object if the command changes nothing. */
export interface Decision {
  match: MatchRecord;
  events: readonly MatchEvent[];
}

export type Opening = Pick<MatchRecord, 'id' | 'createdAt' | 'origin' | 'request'> & { owner: string; waitMs: number };

const LONGEST_RESET_MS = 60_000;

/** A new match, waiting for its second seat. */
export function open({ id, createdAt, origin, request, owner, waitMs }: Opening, terms: Terms, now: number): Decision {
  const match: MatchRecord = {
    id,
    version: 1,
    status: 'waiting',
    origin,
    request,
    createdAt,
    finishedAt: null,
    deadline: now + waitMs,
    span: waitMs,
    wasExtended: false,
    checkAt: now + waitMs,
    rules: terms.rules,
    rulesId: terms.rulesId,
    moveSeconds: terms.moveSeconds,
    rated: terms.rated,
    seats: [{ kind: 'player', id: owner }, null],
    absences: [null, null],
    state: startMatch(terms.format),
    seal: null,
    last: null,
    recent: [],
    cancelled: null,
    ratingChanges: null,
    rematch: null,
  };
  return { match, events: [{ type: 'seated', player: owner }] };
}

/** Throws a `Refusal` when the command is not allowed. */
export function decide(match: MatchRecord, command: MatchCommand, now: number, rules: Rules): Decision {
  switch (command.type) {
    case 'read':
      return quietly(attend(match, command.player, now));
    case 'leave':
      return quietly(leave(match, command.player, command.lastSeenAt, now));
    case 'preview':
      if (!seatOf(match, command.player)) requireOpenSeat(match);
      return quietly(match);
    case 'accept':
      if (guestOf(match) !== command.player) throw new Refusal('not-a-player', 'No seat here is reserved for you.');
      return join(match, command.player, now);
    case 'join':
      return join(match, command.player, now);
    case 'seat-bot': {
      const begun = started(match, { kind: 'bot', id: command.bot }, now);
      return { match: sealed(begun, command.opening), events: [{ type: 'started' }] };
    }
    case 'move': {
      const after = moved(match, command, now, rules);
      return played(match, after, now, after === match ? [] : [{ type: 'moved' }]);
    }
    case 'evict':
      if (match.status === 'waiting') return decide(match, { ...command, type: 'cancel' }, now, rules);
      return match.status === 'playing' ? decide(match, { ...command, type: 'resign' }, now, rules) : quietly(match);
    case 'resign': {
      const seat = requireSeat(match, command.player);
      return played(match, match.state.result ? match : acted(match, { type: 'resign', seat }, now, rules), now);
    }
    case 'cancel': {
      const isGuest = guestOf(match) === command.player;
      if (!isGuest) requireSeat(match, command.player);
      if (match.seats[1]) throw new Refusal('already-started', 'Someone has joined, so the match cannot be cancelled.');
      return cancel(match, isGuest ? 'declined' : 'withdrawn', now);
    }
    case 'withdraw':
      return cancel(match, 'withdrawn', now);
    case 'note-rematch':
      return quietly(changed(match, { rematch: command.rematch }));
    case 'check-clocks':
      return checkClocks(noticeAbsences(match, command.cutoff), command, now, rules);
    case 'recover':
      if (match.status === 'finished') return quietly(match);
      // A copy counts as a change, and so is written.
      return quietly(command.isOwedTime(match) ? extended(match, now) : { ...match });
  }
}

export const quietly = (match: MatchRecord): Decision => ({ match, events: [] });

function requireOpenSeat({ seats, status, cancelled }: MatchRecord): void {
  if (seats[1]) throw new Refusal('match-full', 'Someone else has taken that seat.');
  if (status === 'finished') throw new Refusal('match-over', 'The match is over.', undefined, { cancelled });
}

function join(match: MatchRecord, player: string, now: number): Decision {
  if (seatOf(match, player)) return quietly(attend(match, player, now));
  requireOpenSeat(match);
  const events: MatchEvent[] = [{ type: 'seated', player }, { type: 'started' }];
  return { match: started(match, { kind: 'player', id: player }, now), events };
}

const started = (match: MatchRecord, guest: Occupant, now: number): MatchRecord =>
  withNextCheck(
    changed(match, { status: 'playing', seats: [match.seats[0], guest], ...clock(now, match.moveSeconds * 1000) }),
  );

function checkClocks(match: MatchRecord, { cutoff, rule }: CheckClocks, now: number, rules: Rules): Decision {
  if (lapsesAt(match) <= cutoff) return cancel(match, 'withdrawn', now);
  switch (rule(match)) {
    case 'wait':
      return quietly(withNextCheck(match));
    case 'extend':
      return quietly(extended(match, Math.max(now, cutoff)));
    case 'enforce':
      if (match.status === 'waiting') return cancel(match, 'expired', now);
      if (beganWithoutOwner(match)) return played(match, ended(match, 'abandonment'), now);
      return played(match, acted(match, { type: 'timeout' }, now, rules), now);
  }
}

const extended = (match: MatchRecord, now: number): MatchRecord =>
  withNextCheck(changed(match, clock(now, Math.min(match.span, LONGEST_RESET_MS), true)));

/** Whether its owner waited for an opponent, and was gone by the time that one came. Seat 2 is taken by asking for it. */
function beganWithoutOwner(match: MatchRecord): boolean {
  const [absence] = match.absences;
  const ownerWaited = match.origin.kind !== 'admin' && !botOf(match);
  const ownerNeverMoved = match.state.round === 1 && match.state.pending[0] === null;
  return ownerWaited && ownerNeverMoved && absence !== null && !absence.sawRoundOpen;
}

const ended = (match: MatchRecord, by: Result['by']): MatchRecord =>
  changed(match, { state: { ...match.state, result: { winner: null, by } } });

const cancel = (match: MatchRecord, cancelled: Cancellation, now: number): Decision =>
  match.status === 'waiting' ? played(match, { ...ended(match, 'cancellation'), cancelled }, now) : quietly(match);

/** Every ending passes through here. */
function played(before: MatchRecord, match: MatchRecord, now: number, events: MatchEvent[] = []): Decision {
  if (match.last !== before.last) events.push({ type: 'round-decided' });
  if (!match.state.result || before.state.result) return { match, events };
  events.push({ type: 'finished', by: match.state.result.by });
  return { match: { ...match, status: 'finished', finishedAt: now, deadline: null, checkAt: null }, events };
}
