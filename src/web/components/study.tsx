// Only the rules screen and the designer load this, and the solver with it.
import { useMemo } from 'preact/hooks';
import { LARGEST_RING } from '../../analysis/diagram.ts';
import { analyze, diagram } from '../../analysis/index.ts';
import type { RuleSet } from '../../client/index.ts';
import type { Rules } from '../../core/rules.ts';
import { servedRules } from '../../core/served.ts';
import { Grid } from './grid.tsx';

/** The diagram and analysis of a served rule set. They are drawn once, however often the page is. */
export const Study = ({ served }: { served: RuleSet }) =>
  useMemo(() => <Analysis rules={servedRules(served)} />, [served]);

export const Analysis = ({ rules }: { rules: Rules }) => (
  <>
    {rules.gestures.length > LARGEST_RING ? (
      <Grid rules={rules} />
    ) : (
      <section class="card diagram" aria-label="Diagram">
        <img src={`data:image/svg+xml,${encodeURIComponent(diagram(rules))}`} alt="The wins above, as arrows." />
      </section>
    )}
    <Mix rules={rules} />
  </>
);

function Mix({ rules }: { rules: Rules }) {
  const { balanced, otherMixesPossible, gestures } = analyze(rules);
  const byShare = new Map<string, string[]>();
  for (const { name, share, fraction } of gestures.toSorted((a, b) => b.share - a.share)) {
    const shown = share === 0 ? 'never' : (fraction ?? `${(100 * share).toFixed(1)}%`);
    byShare.set(shown, [...(byShare.get(shown) ?? []), name]);
  }
  return (
    <section class="card mix">
      <h2>The optimal mix</h2>
      <p class="quiet">
        {balanced ? 'This game is balanced.' : 'This game is not balanced.'} Play each gesture this often, at random,
        and nobody can beat you in the long run.
        {otherMixesPossible && ' Some pairs draw, so other mixes may do as well.'}
      </p>
      <table>
        <tbody>
          {[...byShare].map(([share, names]) => (
            <tr key={share}>
              <th scope="row" class="figure">
                {share}
              </th>
              <td>{byShare.size === 1 ? 'every gesture' : names.join(', ')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
