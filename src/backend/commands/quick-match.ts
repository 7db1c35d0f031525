// Quick matches. A place in a queue is a waiting match, which the next player who asks for the same joins.
import { Refusal } from '../../protocol/codes.ts';
import type { PoolRow } from '../../store/rows.ts';
import { isOwnerAway, QUEUE_MS } from '../match/absences.ts';
import type { MatchRecord, Origin } from '../match/record.ts';
import { type AskedSettings, queueOfPool } from '../settings/match.ts';
import {
  differingTerm,
  formatIn,
  isClosed,
  type PoolTerms,
  poolClosed,
  termsOfMatch,
  termsOfPool,
} from '../settings/pool.ts';
import type { Facts, Plan } from './facts.ts';
import { isStranded, planAction } from './match.ts';
import { planJoin, planNewMatch } from './new-match.ts';

/** `settings` and `queue` apply unless the pool turns out to be declared. */
export interface Quick {
  type: 'quick';
  player: string;
  settings: AskedSettings;
  queue: string;
  pool: string | null;
  asked: PoolTerms;
}

export function planQuick(command: Quick, facts: Facts): Plan {
  const { player, settings, queue } = command;
  const pool = command.pool === null ? undefined : facts.pool(command.pool);
  if (pool) return planInPool(command, pool, facts);
  const own = facts.queuedMatchOf(player, queue);
  if (!own) return planEntry(player, settings, queue, facts);
  return isStranded(own, facts) ? planWithdrawal(own, facts) : planJoin(own, player, facts);
}

function planInPool({ player, asked, queue: labelQueue }: Quick, pool: PoolRow, facts: Facts): Plan {
  const queue = queueOfPool(pool.name);
  // The player may still have a match from before the pool was declared.
  const own = facts.queuedMatchOf(player, queue) ?? facts.queuedMatchOf(player, labelQueue);
  if (own && isStranded(own, facts)) return planWithdrawal(own, facts);
  if (own && !differingTerm(asked, termsOfMatch(own))) return planJoin(own, player, facts);

  const term = differingTerm(asked, termsOfPool(pool));
  if (term) throw new Refusal('invalid-request', `${term}: differs from the pool's own; leave it out`);
  if (own) return planJoin(own, player, facts);
  if (!facts.player(player)?.account) {
    throw new Refusal('forbidden', 'This pool is rated, so it is only for players who have an account.');
  }
  if (isClosed(pool, facts.now)) throw poolClosed();

  const { rules, move_seconds: moveSeconds } = pool;
  const settings = {
    rules,
    rulesId: facts.offeredRulesId(rules),
    ownRules: false,
    format: formatIn(pool),
    moveSeconds,
    rated: true,
  };
  return planEntry(player, settings, queue, facts);
}

/** Joins whoever is waiting in the queue, or else waits in it. */
function planEntry(player: string, settings: AskedSettings, queue: string, facts: Facts): Plan {
  if (settings.rulesId === null) throw facts.unknownRules(settings.rules);
  const waiting = facts.matchWith('slot', queue);
  if (waiting?.status !== 'waiting') {
    const origin: Origin = { kind: 'quick', queue };
    return planNewMatch({ owner: player, settings, origin, waitMs: QUEUE_MS, request: null }, [], facts);
  }
  const cannotBeJoined = isOwnerAway(waiting) || isStranded(waiting, facts);
  return cannotBeJoined ? planWithdrawal(waiting, facts) : planJoin(waiting, player, facts);
}

/** The slot must be free in the database before it can be taken again. */
function planWithdrawal(waiting: MatchRecord, facts: Facts): Plan {
  return { ...planAction(waiting, { type: 'withdraw' }, facts), runAgain: true };
}
