import { Action, Problem } from '../components/controls.tsx';
import { RuleSetScreen } from '../components/fields.tsx';
import { Lookup } from '../components/lookup.tsx';
import { useLoad } from '../hooks.ts';
import { remember } from '../state/choices.ts';
import { visitor } from '../state/server.ts';

export const RulesScreen = ({ name }: { name?: string }) => (
  <RuleSetScreen title="Rules" name={name} Body={Explained} />
);

function Explained({ rules: name }: { rules: string }) {
  const { value, problem } = useLoad(() => Promise.all([visitor.rules(name), import('../components/study.tsx')]), []);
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
