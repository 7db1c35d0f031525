// Fifteen gestures have 105 pairs, so they are shown for one gesture at a time. A row's size never depends on its result.
import { useState } from 'preact/hooks';
import { labelOf } from '../../core/display.ts';
import type { Rules } from '../../core/rules.ts';
import { Action } from '../components/controls.tsx';
import { setVerb, toggleDraw, turnPair, winBetween } from './design.ts';
import { design, edit } from './draft.ts';
import { verbField } from './reading.ts';
import { FieldFault, TextField } from './text-field.tsx';

export function Pairs({ rules }: { rules: Rules }) {
  const { gestures } = rules;
  const [lastPicked, setPicked] = useState(0);
  const [showsVerbs, setShowsVerbs] = useState(false);
  const picked = Math.min(lastPicked, gestures.length - 1);
  const rivals = [...gestures.keys()].filter((at) => at !== picked);
  return (
    <section class="card">
      <h2>Who beats whom</h2>
      <p class="quiet">Pick a gesture, then tap a pair to turn it round.</p>
      <div class="chips">
        {gestures.map((gesture, at) => (
          <button key={at} type="button" aria-pressed={at === picked} onClick={() => setPicked(at)}>
            <bdi>{labelOf(rules, gesture)}</bdi>
            <small>
              {rules.against(at, 1).length} won, {rules.against(at, -1).length} lost
            </small>
          </button>
        ))}
      </div>
      <h3 class="one-line">
        <bdi>{labelOf(rules, gestures[picked])}</bdi>
      </h3>
      <ul class="rivals">
        {rivals.map((rival, row) => (
          <li key={row}>
            <Result rules={rules} picked={picked} rival={rival} />
            {showsVerbs && <Verb rules={rules} picked={picked} rival={rival} />}
          </li>
        ))}
      </ul>
      <Action onClick={() => setShowsVerbs(!showsVerbs)}>{showsVerbs ? 'Hide the verbs' : 'Write verbs'}</Action>
    </section>
  );
}

interface PairProps {
  rules: Rules;
  picked: number;
  rival: number;
}

const RESULTS = { win: 'beats', lose: 'loses to', draw: 'draws with' };

function Result({ rules, picked, rival }: PairProps) {
  const [own, other] = [rules.gestures[picked], rules.gestures[rival]];
  const { outcome } = rules.judge(own, other);
  return (
    <>
      <button
        type="button"
        class={`turn-pair ${outcome}`}
        aria-label={`${own} ${RESULTS[outcome]} ${other}`}
        onClick={() => edit(turnPair(design.value, picked, rival))}
      >
        <span>{RESULTS[outcome]}</span> <bdi>{labelOf(rules, other)}</bdi>
      </button>
      <button
        type="button"
        aria-label={`Draw with ${other}`}
        aria-pressed={outcome === 'draw'}
        onClick={() => edit(toggleDraw(design.value, picked, rival))}
      >
        Draw
      </button>
    </>
  );
}

function Verb({ rules, picked, rival }: PairProps) {
  const [own, other] = [rules.gestures[picked], rules.gestures[rival]];
  const win = winBetween(design.value, picked, rival);
  const field = verbField(win ?? { winner: picked, loser: rival, verb: '' });
  return (
    <div class="verb">
      <TextField
        field={field}
        aria-label={`Verb for ${own} against ${other}`}
        placeholder={win ? 'a verb, such as crushes' : 'a draw has no verb'}
        disabled={!win}
        value={win?.verb ?? ''}
        withText={(verb) => setVerb(design.value, picked, rival, verb)}
      />
      <small class="one-line" dir="auto">
        {rules.judge(own, other).reason}.
      </small>
      <FieldFault field={field} />
    </div>
  );
}
