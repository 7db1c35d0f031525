import { useRef, useState } from 'preact/hooks';
import { Action, Problem } from '../components/controls.tsx';
import { RuleSetScreen } from '../components/fields.tsx';
import { Lookup } from '../components/lookup.tsx';
import { useLoad, useWhileVisible } from '../hooks.ts';
import { isSameData, offeredRuleSet, RULES_CHECK_MS, remember } from '../state/choices.ts';
import { visitor } from '../state/server.ts';

export const RulesScreen = ({ name }: { name?: string }) => (
  <RuleSetScreen title="Rules" name={name} Body={Explained} />
);

/** The wins of a game with more gestures than this are too many to fetch every few seconds. */
const SMALL_GAME = 25;

/** A rule set as it is served now. A large one is read again only when its summary changes. */
function useServed(name: string) {
  const summary = offeredRuleSet(name);
  const [edits, setEdits] = useState(0);
  const revision = JSON.stringify([edits, summary]);
  const { value: rules, problem } = useLoad(() => visitor.rules(name), [], revision);
  const shown = useRef(rules);
  shown.current = rules;
  useWhileVisible(async () => {
    const isSmall = shown.current && shown.current.gestures.length <= SMALL_GAME;
    if (isSmall && !isSameData(await visitor.rules(name), shown.current)) setEdits((count) => count + 1);
  }, RULES_CHECK_MS);
  return { rules, problem };
}

function Explained({ rules: name }: { rules: string }) {
  const { rules, problem } = useServed(name);
  const study = useLoad(() => import('../components/study.tsx'), []);
  if (!rules || !study.value) return <Problem text={problem ?? study.problem} />;
  const { Study } = study.value;
  return (
    <>
      <section class="card">
        {rules.description && <p dir="auto">{rules.description}</p>}
        <Action primary href="#/" onClick={() => remember('rules', rules.name)}>
          Play {rules.name}
        </Action>
        <h2>Who beats whom</h2>
        <Lookup rules={rules} />
      </section>
      <Study served={rules} />
    </>
  );
}
