import { remember } from '../choices.ts';
import { useLoad } from '../hooks.ts';
import { Action, Problem } from '../parts/controls.tsx';
import { RuleSetView } from '../parts/fields.tsx';
import { Lookup } from '../parts/lookup.tsx';
import { visitor } from '../player.ts';

export const RulesView = ({ name }: { name?: string }) => <RuleSetView title="Rules" name={name} Body={Explained} />;

function Explained({ rules: name }: { rules: string }) {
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
