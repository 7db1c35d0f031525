import { Action } from '../components/controls.tsx';
import { edit } from './draft.ts';
import type { Verdict } from './verdict.ts';

/** Its size is the same whatever it has to say, so that turning a pair moves no control. */
export function Fairness({ verdict: { isFair, findings, mending } }: { verdict: Verdict }) {
  return (
    <section class={isFair ? 'card fairness fair' : 'card fairness'}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which must work by keyboard. */}
      <section class="findings" aria-label="Fairness" tabIndex={0}>
        <h2>{isFair ? 'This game is fair' : 'This game is not fair'}</h2>
        {findings.map((finding) => (
          <p key={finding}>{finding}</p>
        ))}
        {mending && <p>{mending.advice}</p>}
        {mending && mending.turns.length > 0 && (
          <ul>
            {mending.turns.map((turn) => (
              <li key={turn}>{turn}</li>
            ))}
          </ul>
        )}
      </section>
      <Action primary={!isFair} disabled={isFair} onClick={() => mending && edit(mending.mended)}>
        {mending?.label ?? 'Make it fair'}
      </Action>
    </section>
  );
}
