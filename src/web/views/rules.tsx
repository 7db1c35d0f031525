import { useLoad } from '../hooks.ts';
import { Problem, RulesChoice } from '../parts/fields.tsx';
import { client } from '../session.ts';

export function RulesView({ name }: { name: string }) {
  const { value, problem } = useLoad(async () => {
    const [rules, { study }] = await Promise.all([client.rules(name), import('../study.ts')]);
    return study(rules);
  }, [name]);
  return (
    <>
      <div class="title">
        <h1>Rules</h1>
        <RulesChoice view="rules" value={name} />
      </div>
      <Problem text={problem} />
      {value && (
        <>
          <section
            class={value.gestures.length > 15 ? 'card diagram large' : 'card diagram'}
            aria-label="Diagram"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a large diagram scrolls, which must work by keyboard.
            tabIndex={0}
          >
            <img src={value.picture} alt={`Who beats whom in ${name}. The table below says the same.`} />
          </section>
          <section class="card">
            <h2>The optimal mix</h2>
            <p class="quiet">
              {value.balanced ? 'This game is balanced.' : 'This game is not balanced.'} Play each gesture this often,
              at random, and nobody can beat you in the long run.
              {value.otherMixesPossible && ' Some pairs draw, so other mixes may do as well.'}
            </p>
            <table>
              <thead>
                <tr>
                  <th>Gesture</th>
                  <th>Play it</th>
                  <th>Beats</th>
                </tr>
              </thead>
              <tbody>
                {value.gestures.map(({ name, share, fraction }, at) => (
                  <tr key={name}>
                    <th scope="row">{name}</th>
                    <td class="figure">{share === 0 ? 'never' : (fraction ?? `${(100 * share).toFixed(1)}%`)}</td>
                    <td>{value.losers[at].join(', ') || 'nothing'}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </section>
        </>
      )}
    </>
  );
}
