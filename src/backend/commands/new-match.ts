// Making a match, and taking a seat in one, however that has come about.
import type { Write } from '../../store/writes.ts';
import { newCreationTime, newMatchId } from '../ids.ts';
import type { MatchAction } from '../match/decide.ts';
import type { MatchRecord } from '../match/record.ts';
import { createMatch, type NewMatch } from '../match/seating.ts';
import { contentOf } from '../rules/content.ts';
import { isBuiltIn, KEPT, storingWrites } from '../rules/keeping.ts';
import { type AskedSettings, poolOf } from '../settings/match.ts';
import type { Facts, Plan } from './facts.ts';
import { apply, planAction, withConsequences } from './match.ts';

/** How long an invite, a challenge or a rematch offer stands, unless its request says otherwise. */
export const OFFER_MS = 86_400_000;

export const joinOf = (player: string): MatchAction => ({ type: 'join', player, canShowGroup: true });

/** For a player who already has a seat in the match, this only notes that they are there. */
export const planJoin = (match: MatchRecord, player: string, facts: Facts): Plan =>
  planAction(match, joinOf(player), facts);

type NewMatchParts = Omit<NewMatch, 'id' | 'createdAt' | 'settings'> & { settings: AskedSettings };

const hasRules = (parts: NewMatchParts): parts is NewMatchParts & Pick<NewMatch, 'settings'> =>
  parts.settings.rulesId !== null;

/** `fillSeats` are the actions that give it opponents at once, if it has any. */
export function planNewMatch(parts: NewMatchParts, fillSeats: MatchAction[], facts: Facts): Plan {
  if (!hasRules(parts)) throw facts.unknownRules(parts.settings.rules);
  const { now } = facts;
  let decision = createMatch({ id: newMatchId(now), createdAt: newCreationTime(now), ...parts }, now);
  for (const action of fillSeats) {
    const { match, events } = apply(decision.match, action, facts);
    decision = { match, events: [...decision.events, ...events] };
  }
  const plan = withConsequences(decision, facts);
  const pool = poolOf(parts.origin);
  if (pool !== null) plan.writes.push({ kind: 'addPoolMatch', row: { pool, match_id: decision.match.id } });
  if (!isBuiltIn(parts.settings.rules)) plan.writes.push(...writesToKeepRules(decision.match, facts));
  return plan;
}

/** A match is stored only together with proof that its rule set is, or else with the rule set itself. */
function writesToKeepRules({ id: match_id, rules, rulesId: id, ownRules }: MatchRecord, facts: Facts): Write[] {
  const use: Write = { kind: 'addRuleUse', row: { rules_id: id, match_id } };
  // One that is on offer has nearly always been stored, so that is looked into only after a conflict.
  const mustStoreThem = (ownRules || facts.hasLostRace) && !facts.areRulesKept(id);
  if (mustStoreThem) return [...storingWrites(rules, id, contentOf(facts.rules(id))), use];
  return [{ kind: 'checkRuleStamp', row: { id, expected: KEPT } }, use];
}
