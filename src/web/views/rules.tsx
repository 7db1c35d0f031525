import { remember, useRuleSets } from '../choices.ts';
import { useLoad } from '../hooks.ts';
import { Action, Problem } from '../parts/controls.tsx';
import { RulesTitle } from '../parts/fields.tsx';
import { Lookup } from '../parts/lookup.tsx';
import { visitor } from '../player.ts';

export function RulesView({ name }: { name?: string }) {
  const { names, chosen, problem } = useRuleSets();
  const shown = name ?? chosen?.name;
  return (
    <>
      <RulesTitle title="Rules" value={shown} names={names} />
      {shown ? <Explained key={shown} name={shown} /> : <Problem text={problem} />}
    </>
  );
}

function Explained({ name }: { name: string }) {
  const { value, problem } = useLoad(() => Promise.all([visitor.rules(name), import('../parts/study.tsx')]), []);
  if (!value) return <Problem text={problem} />;
  const [rules, { Study }] = value;
  return (
    <>
      <section class="card">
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
