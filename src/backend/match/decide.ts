// What each action does to a match. Nothing here waits, writes, reads a clock or draws a random number.
import { isOut } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import {
  type Departure,
  isOwnerExcused,
  offerLapsesAt,
  showAbsences,
  startAbsence,
  withNextCheck,
} from './absences.ts';
import { type Decision, finish, finishIfOver, finishWithNoWinner, type MatchEvent, withNoEvents } from './decision.ts';
import { hurry, isGuest, leave, refuseIfGroup, refuseIfRemoved, remove, start } from './group.ts';
import {
  audienceOf,
  botOf,
  deadlineIn,
  type GroupPart,
  isDecided,
  type MatchRecord,
  nextVersion,
  requireSeat,
  reservedFor,
  sameVersion,
  seatOf,
} from './record.ts';
import { engineRefusal, gestureOf, type HouseMove, runEngine, withHouseMove } from './round.ts';
import { callOff, endWait, join, requireOpenSeat, takeSeat } from './seating.ts';

export interface MoveAction {
  type: 'move';
  player: string;
  round: number;
  gesture: string;
  /** Against a house bot: its move for the round after this one. */
  houseMove?: HouseMove;
}

/** Fills seat 2 with a house bot, which has its first move ready. */
export interface SeatBot {
  type: 'seat-bot';
  bot: string;
  houseMove: HouseMove;
}

/** What is to be done about a deadline. `clocks/fairness.ts` works it out. */
export type DeadlineRuling = 'wait' | 'extend' | 'enforce';

/** Acts on whatever in the match has run out by `cutoff`. */
interface CheckClocks {
  type: 'check-clocks';
  cutoff: number;
  rule(match: MatchRecord): DeadlineRuling;
}

/** The actions that need no more than a player and a match. */
export type SimpleAction =
  | 'accept' // A join to a seat that is reserved.
  | 'start' // For the host of a group.
  | 'cancel' // Before the start.
  | 'resign';

/** What a player or a watcher can ask for. A preview is refused as a join would be, and changes nothing. */
export type PlayerAction =
  | { type: 'read' | 'preview'; player?: string }
  | { type: SimpleAction; player: string }
  | { type: 'join'; player: string; canShowGroup: boolean }
  | { type: 'remove'; player: string; removed: string }
  | { type: 'hurry'; player: string; round: number }
  | MoveAction;

/** What the server does to a match by itself. */
export type ServerAction =
  | SeatBot
  | CheckClocks
  | ({ type: 'start-absence' } & Departure)
  /** For a player who is banned or erased: resigns, withdraws, declines or leaves, whichever fits. */
  | { type: 'evict'; evicted: string }
  | { type: 'withdraw' }
  /** The studio calls a match off, whether it has started or not. */
  | { type: 'void' }
  /** Writes a match again as it is, so that no change to it that was decided earlier can still be committed. */
  | { type: 'rewrite' }
  /** `group` is what a group must remember of its next game, even if that is withdrawn. */
  | { type: 'note-rematch'; rematch: MatchRecord['rematch']; group?: Partial<GroupPart> }
  /** Rewrites a match after a write of it has failed, and extends its deadline if the failure has cost time. */
  | { type: 'recover'; rule(match: MatchRecord): DeadlineRuling };

export type MatchAction = PlayerAction | ServerAction;

const LONGEST_EXTENSION_MS = 60_000;

/** Throws a `Refusal` when the action is not allowed. */
export function decide(match: MatchRecord, action: MatchAction, now: number, rules: Rules): Decision {
  switch (action.type) {
    case 'read':
      return withNoEvents(match);
    case 'preview':
      refuseIfRemoved(match, action.player);
      if (!seatOf(match, action.player)) requireOpenSeat(match);
      return withNoEvents(match);
    case 'join':
      if (!action.canShowGroup) refuseIfGroup(match);
      refuseIfRemoved(match, action.player);
      return join(match, action.player, now);
    case 'accept':
      if (reservedFor(match) !== action.player) throw new Refusal('not-a-player', 'No seat here is reserved for you.');
      return join(match, action.player, now);
    case 'start':
      return start(match, action.player, now);
    case 'remove':
      return remove(match, action.player, action.removed, now, rules);
    case 'hurry':
      return hurry(match, action.player, action.round, now);
    case 'move':
      return move(match, action, now, rules);
    case 'resign':
      return resign(match, action.player, now, rules);
    case 'cancel':
      return cancel(match, action.player, now);

    case 'seat-bot':
      return withNoEvents(withHouseMove(takeSeat(match, { kind: 'bot', id: action.bot }, now), action.houseMove));
    case 'check-clocks':
      return checkClocks(showAbsences(match, action.cutoff), action, now, rules);
    case 'start-absence':
      return withNoEvents(startAbsence(match, action, now));
    case 'evict':
      return evict(match, action.evicted, now, rules);
    case 'withdraw':
      return endWait(match, 'withdrawn', now);
    case 'void':
      return voidMatch(match, now);
    case 'rewrite':
      return rewrite(match);
    case 'note-rematch':
      return withNoEvents(nextVersion(match, { rematch: action.rematch, group: { ...match.group, ...action.group } }));
    case 'recover':
      return action.rule(match) === 'extend' ? withNoEvents(extendDeadline(match, now)) : rewrite(match);
  }
}

/** The deadline is not looked at: a move counts until the sweeper has ended its match. */
function move(match: MatchRecord, action: MoveAction, now: number, rules: Rules): Decision {
  const { round, houseMove } = action;
  const seat = requireSeat(match, action.player);
  const gesture = gestureOf(rules, action.gesture);
  // An old round may have left the record, so `commands/match.ts` checks that such a move is a repeat.
  if (isDecided(match, round)) return withNoEvents(match);
  const pending = round === match.state.round ? match.state.pending[seat - 1] : null;
  if (pending === gesture) return withNoEvents(match);
  if (pending !== null) throw engineRefusal('already-moved');

  const after = runEngine(match, { type: 'move', seat, round, gesture }, now, rules);
  const events: MatchEvent[] = [{ type: 'moved' }];
  if (after.state.result) return finish(after, now, events);
  if (!botOf(match)) return { match: after, events };
  return houseMove ? { match: withHouseMove(after, houseMove), events } : { match, events: [], needsHouseMove: true };
}

function resign(match: MatchRecord, player: string, now: number, rules: Rules): Decision {
  const seat = requireSeat(match, player);
  if (match.status === 'finished' || isOut(match.state, seat)) return withNoEvents(match);
  return finishIfOver(runEngine(match, { type: 'resign', seat }, now, rules), now);
}

function cancel(match: MatchRecord, player: string, now: number): Decision {
  return isGuest(match, player) ? leave(match, player) : callOff(match, player, now);
}

function evict(match: MatchRecord, player: string, now: number, rules: Rules): Decision {
  // The player may have left a group since their matches were listed.
  if (match.status === 'finished' || !audienceOf(match).includes(player)) return withNoEvents(match);
  const decision = match.status === 'waiting' ? cancel(match, player, now) : resign(match, player, now, rules);
  // A group may go on without the player, or be decided by the gestures that the others have already played.
  const by = decision.match.state.result?.by;
  const hasEndedIt = by === 'resignation' || by === 'cancellation';
  return hasEndedIt ? { ...decision, match: sameVersion(decision.match, { evicted: true }) } : decision;
}

function voidMatch(match: MatchRecord, now: number): Decision {
  if (match.cancelled === 'voided') return withNoEvents(match);
  if (match.status === 'finished') throw engineRefusal('match-over');
  return finishWithNoWinner(sameVersion(match, { cancelled: 'voided' }), 'cancellation', now);
}

/** A copy counts as a change, and so is written. */
const rewrite = (match: MatchRecord): Decision =>
  withNoEvents(match.status === 'finished' ? match : sameVersion(match, {}));

function checkClocks(match: MatchRecord, { cutoff, rule }: CheckClocks, now: number, rules: Rules): Decision {
  if (offerLapsesAt(match) <= cutoff) return endWait(match, 'withdrawn', now);
  const ruling = rule(match);
  if (ruling === 'wait') return withNoEvents(withNextCheck(match));
  if (ruling === 'extend') return withNoEvents(extendDeadline(match, Math.max(now, cutoff)));

  if (match.status === 'waiting') return endWait(match, 'expired', now);
  if (isOwnerExcused(match)) return finishWithNoWinner(match, 'abandonment', now);
  // A group that goes on has a new deadline, and this one must not bring the sweeper back.
  return finishIfOver(withNextCheck(runEngine(match, { type: 'timeout' }, now, rules)), now);
}

function extendDeadline(match: MatchRecord, now: number): MatchRecord {
  // A round that was hurried gets the whole time for a move again.
  const usualMs = match.status === 'playing' ? match.moveSeconds * 1000 : match.allowedMs;
  const allowedMs = Math.min(usualMs, LONGEST_EXTENSION_MS);
  return withNextCheck(nextVersion(match, { ...deadlineIn(allowedMs, now), wasExtended: true }));
}
