import { useState } from 'preact/hooks';
import type { RuleSet } from '../../client/index.ts';
import { Choice } from './fields.tsx';
import { Hand, nameOf } from './hand.tsx';

/** Up to this many gestures, every win fits on a screen. */
const FEW = 9;

/** Who beats whom: every win of a small game, or for a large one, those of the gesture or pair that is picked. */
export function Lookup({ rules }: { rules: RuleSet }) {
  const { gestures, wins, emoji } = rules;
  const sorted = gestures.toSorted((a, b) => a.localeCompare(b));
  const [pickedFirst, setFirst] = useState('');
  const [pickedSecond, setSecond] = useState('');
  // A rule set that is published again may have lost a gesture that was picked.
  const first = gestures.includes(pickedFirst) ? pickedFirst : sorted[0];
  const second = gestures.includes(pickedSecond) ? pickedSecond : '';
  const own = (gesture: string) => wins.filter(({ winner }) => winner === gesture);
  if (gestures.length <= FEW) {
    return (
      <ul class="wins">
        {gestures.map((gesture) => (
          <li key={gesture} class="of-gesture">
            <Hand gesture={gesture} emoji={emoji} />
            {own(gesture)
              .map(({ reason }) => `${reason}.`)
              .join(' ') || `Nothing loses to ${gesture}.`}
          </li>
        ))}
      </ul>
    );
  }

  // A line must not end between an emoji and its name.
  const unbroken = (gesture: string) => nameOf({ gesture, emoji }).replace(' ', '\u00a0');
  const met = wins.filter(({ winner, loser }) => winner === first || loser === first);
  const winOver = new Map(met.map((win) => [win.winner === first ? win.loser : win.winner, win]));
  const verdict = (other: string) => {
    const winner = winOver.get(other)?.winner;
    return winner === undefined ? 'Draws with' : winner === first ? 'Beats' : 'Loses to';
  };
  const groups = ['Beats', 'Loses to', 'Draws with']
    .map((heading) => ({ heading, others: sorted.filter((other) => other !== first && verdict(other) === heading) }))
    .filter(({ others }) => others.length > 0);
  return (
    <>
      <div class="fields">
        <Choice label="Gesture" value={first} options={sorted} onChange={setFirst} />
        <Choice label="Against" value={second} options={sorted} onChange={setSecond} blank="all" />
      </div>
      <div class="wins" aria-live="polite">
        {second ? (
          <strong>{winOver.get(second)?.reason ?? 'They draw'}.</strong>
        ) : (
          groups.map(({ heading, others }) => (
            <p key={heading}>
              <strong>{heading}</strong> {others.map(unbroken).join(', ')}.
            </p>
          ))
        )}
      </div>
    </>
  );
}
