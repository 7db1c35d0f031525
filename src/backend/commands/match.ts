// Commands about one match that exists, and the rows that follow from what happens in any match.
import { isOut } from '../../core/match.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { Write } from '../../store/writes.ts';
import { newFinishOrder } from '../ids.ts';
import { noteActivity } from '../match/absences.ts';
import { decide, type MatchAction, type MoveAction } from '../match/decide.ts';
import { type Decision, withNoEvents } from '../match/decision.ts';
import {
  hasStarted,
  isDecided,
  type MatchRecord,
  requireSeat,
  sameVersion,
  seatOf,
  waitingQueue,
} from '../match/record.ts';
import { engineRefusal, gestureOf } from '../match/round.ts';
import { noSuchMatch } from '../refusals.ts';
import { seatRow } from '../results/history.ts';
import { isBuiltIn } from '../rules/keeping.ts';
import { poolOf } from '../settings/match.ts';
import { isInQueueOf } from '../settings/pool.ts';
import type { Facts, Plan } from './facts.ts';
import { planResult } from './results.ts';

/** An action, and the id of the match to do it to. */
export type MatchCommand = MatchAction & { match: string };

export function planMatchCommand(command: MatchCommand, facts: Facts): Plan {
  const match = requireMatch(command.match, facts);
  // It takes reads to keep a place in a queue, so this finds any place that a change of its rules or its pool has left behind.
  const isToBeWithdrawn = command.type === 'read' && isStranded(match, facts);
  return planAction(match, isToBeWithdrawn ? { type: 'withdraw' } : command, facts);
}

/** Whether the match waits in a queue whose rule set has been replaced or removed, or whose pool has changed. */
export function isStranded(match: MatchRecord, facts: Facts): boolean {
  if (waitingQueue(match) === null) return false;
  if (hasLostItsRules(match, facts)) return true;
  const name = poolOf(match.origin);
  const pool = name === null ? undefined : facts.pool(name);
  return pool !== undefined && !isInQueueOf(pool, match, facts.now);
}

function hasLostItsRules({ rules, rulesId }: MatchRecord, facts: Facts): boolean {
  if (isBuiltIn(rules)) return false;
  const offered = facts.offeredRulesId(rules);
  if (offered === rulesId || (offered === null && facts.isRuleFileElsewhere(rulesId))) return false;
  // It may be this node that is behind.
  return facts.latestRulesId(rules) !== rulesId;
}

export function planAction(stored: MatchRecord, action: MatchAction, facts: Facts): Plan {
  const player = 'player' in action ? action.player : undefined;
  const match = noteActivity(stored, player, facts.now);
  try {
    const decision = apply(match, action, facts);
    if (action.type === 'move' && isDecided(match, action.round)) requireRepeat(match, action, facts);
    if (action.type === 'preview' && player && !seatOf(match, player)) requireRoom(player, facts);
    return withConsequences(decision, facts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A request shows that its player is there even if it is refused, so that much is still written.
    return { decisions: [withNoEvents(match)], writes: [], refusal: error };
  }
}

export function requireMatch(id: string, facts: Facts): MatchRecord {
  const match = facts.match(id);
  if (!match) throw noSuchMatch();
  return match;
}

export const apply = (match: MatchRecord, action: MatchAction, facts: Facts): Decision =>
  decide(match, action, facts.now, facts.rules(match.rulesId));

/** The plan for a decision, with the other rows that its events change. */
export function withConsequences(decision: Decision, facts: Facts): Plan {
  const plan: Plan = { decisions: [decision], writes: [] };
  const { match, events } = decision;
  for (const event of events) {
    if (event.type === 'seated') plan.writes.push(openSeatWrite(match, event.player, facts));
    if (event.type === 'unseated') plan.writes.push({ kind: 'dropOpenSeat', row: seatRow(match, event.player) });
    if (event.type === 'finished') {
      const { writes, ratingChanges = null } = planResult(match, facts);
      plan.writes.push(...writes);
      const finished = sameVersion(match, { ratingChanges, finishOrder: newFinishOrder(facts.now) });
      plan.decisions = [{ match: finished, events }, ...dropOffer(match, facts)];
    }
  }
  return plan;
}

function openSeatWrite(match: MatchRecord, player: string, facts: Facts): Write {
  if (match.origin.kind !== 'admin') requireRoom(player, facts);
  const queue = match.origin.kind === 'quick' ? match.origin.queue : null;
  return { kind: 'addOpenSeat', row: Object.assign(seatRow(match, player), { queue }) };
}

/** When a rematch offer ends without being taken, the match before it stops showing the offer, and keeps its removals. */
function dropOffer(ended: MatchRecord, facts: Facts): Decision[] {
  if (ended.origin.kind !== 'rematch' || hasStarted(ended)) return [];
  // Retention may have dropped that match.
  const before = facts.match(ended.origin.of);
  const group = { removals: ended.group.removals };
  return before ? [apply(before, { type: 'note-rematch', rematch: null, group }, facts)] : [];
}

/** A move in a round that is over is accepted only as a repeat of the one that was played. */
function requireRepeat(match: MatchRecord, { player, round, gesture }: MoveAction, facts: Facts): void {
  const seat = requireSeat(match, player);
  const played = facts.round(match, round)?.[seat - 1];
  // In a group, a round can be decided without a seat.
  if (played === null && isOut(match.state, seat)) throw engineRefusal('already-out');
  if (played === null) throw engineRefusal(match.state.result ? 'match-over' : 'wrong-round');
  if (played !== gestureOf(facts.rules(match.rulesId), gesture)) throw engineRefusal('already-moved');
}

function requireRoom(player: string, facts: Facts): void {
  if (!facts.isAtMatchLimit(player)) return;
  throw new Refusal('rate-limited', `You have ${facts.matchLimit} unfinished matches; finish or cancel one first.`, 30);
}
