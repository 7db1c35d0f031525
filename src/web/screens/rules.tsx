import type { RuleSet } from '../../client/index.ts';
import { MAX_OWN_GESTURES } from '../../core/draft.ts';
import { Action, Problem } from '../components/controls.tsx';
import { RuleSetScreen } from '../components/fields.tsx';
import { Lookup } from '../components/lookup.tsx';
import studyUrl from '../components/study.tsx?part';
import { useLoad } from '../hooks.ts';
import { offeredRuleSet, RULES_POLL_MS, remember } from '../state/choices.ts';
import { lazyPart } from '../state/lazy.ts';
import { takesOwnRules, visitor } from '../state/server.ts';

const study = lazyPart<typeof import('../components/study.tsx')>(studyUrl);

export const RulesScreen = ({ name }: { name?: string }) => (
  <RuleSetScreen title="Rules" name={name} Body={Explained} />
);

/** The wins of a game with more gestures than this are too many to fetch every few seconds. */
const SMALL_GAME = 25;

const pollMs = ({ gestures }: RuleSet) => (gestures.length <= SMALL_GAME ? RULES_POLL_MS : undefined);

const WaysToDesign = ({ rules: { name, gestures } }: { rules: RuleSet }) => (
  <div class="pair">
    <Action href="#/design">Design your own rules</Action>
    {gestures.length <= MAX_OWN_GESTURES && (
      <Action href={`#/design/rules:${encodeURIComponent(name)}`}>Make a variant</Action>
    )}
  </div>
);

function Explained({ rules: name }: { rules: string }) {
  const revision = JSON.stringify(offeredRuleSet(name));
  const { value: rules, problem } = useLoad(() => visitor.rules(name), [], { pollMs, revision });
  const { value: part, problem: partProblem } = study.loaded;
  if (!rules) return <Problem text={problem} />;
  return (
    <>
      <section class="card">
        {rules.description && <p dir="auto">{rules.description}</p>}
        <Action primary href="#/" onClick={() => remember('rules', rules.name)}>
          Play {rules.name}
        </Action>
        {takesOwnRules && <WaysToDesign rules={rules} />}
        <h2>Who beats whom</h2>
        <Lookup rules={rules} />
      </section>
      {part ? <part.Study served={rules} /> : <Problem text={partProblem} />}
    </>
  );
}
