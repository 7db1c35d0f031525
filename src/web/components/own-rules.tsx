// A rule set that a host has brought to their match. It is on offer nowhere, so it is read from the match.
import type { Match, RuleSet } from '../../client/index.ts';
import { capitalize } from '../../core/names.ts';
import { useLoad } from '../hooks.ts';
import { rulesOf } from '../state/matches.ts';
import { takesOwnRules } from '../state/server.ts';
import { ownRulesMark } from '../words/match.ts';
import { Action, Problem } from './controls.tsx';
import { Lookup } from './lookup.tsx';

/** It goes last on its screen, so that it moves no control when it comes. */
export const OwnRules = ({ match }: { match: Match }) => (match.ownRules ? <Card match={match} /> : null);

function Card({ match }: { match: Match }) {
  const { value: rules, problem } = useLoad(() => rulesOf(match), [match.id], { isFixed: true });
  return (
    <section class="card narrow own-rules">
      <h2>{capitalize(ownRulesMark(match))}</h2>
      {rules ? <OwnRulesInFull match={match} rules={rules} /> : <Problem text={problem} />}
    </section>
  );
}

export function OwnRulesInFull({ match, rules }: { match: Match; rules: RuleSet }) {
  const { gestures, wins, description } = rules;
  const hasDraws = 2 * wins.length < gestures.length * (gestures.length - 1);
  return (
    <>
      {description && <p dir="auto">{description}</p>}
      <Lookup rules={rules} />
      {hasDraws && <p class="quiet">A pair with no winner is a draw.</p>}
      {takesOwnRules && <Action href={`#/design/match:${match.id}`}>Open a copy in the designer</Action>}
    </>
  );
}

export const ReadRulesFirst = ({ match }: { match: Match }) =>
  match.ownRules ? <p>These rules are not this server’s. Read them below before you join.</p> : null;
