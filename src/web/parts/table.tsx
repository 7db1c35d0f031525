import { useState } from 'preact/hooks';
import type { LiveMatch, Match } from '../../client/index.ts';
import { rulesOf } from '../attend.ts';
import { useAction, useLoad } from '../hooks.ts';
import { beingSent, send } from '../outbox.ts';
import { asPlayer } from '../player.ts';
import { Board } from './board.tsx';
import { Action, Confirm, Problem } from './controls.tsx';
import { Ending } from './ending.tsx';
import { ShareLink } from './fields.tsx';
import { Gestures } from './gestures.tsx';
import { History } from './history.tsx';
import { Lookup } from './lookup.tsx';

const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: 'nearest' });

/** A match that has begun. */
export function Table({ live, match }: { live: LiveMatch; match: Match }) {
  const { id, you, result } = match;
  const { value: rules, problem } = useLoad(() => rulesOf(match), []);
  const [wasPlaying] = useState(!result);
  const [showsRules, setShowsRules] = useState(false);
  const resigning = useAction();
  const rulesButton = (
    <Action onClick={() => setShowsRules(!showsRules)}>{showsRules ? 'Hide the rules' : 'Who beats whom'}</Action>
  );
  return (
    <>
      <Board match={match} online={live.online} />
      {/* The controls keep their room at the end, so that the result takes the place of whichever was tapped. */}
      <div class={result ? 'stack over' : 'stack'}>
        {you && wasPlaying && rules && (
          <div class="controls">
            <Gestures
              gestures={rules.gestures}
              played={you.gesture ?? beingSent(match)}
              busy={resigning.busy}
              onPick={(gesture) => send(match, gesture)}
            />
            <Confirm
              labels={['Resign', 'Keep playing', 'Yes, resign']}
              warning={resigning.busy ? 'Resigning…' : 'Resigning loses the match.'}
              scope={match.round}
              busy={resigning.busy}
              onConfirm={() => resigning.run(() => asPlayer((session) => session.resign(id)))}
            >
              {rulesButton}
            </Confirm>
            <Problem text={resigning.problem && `No resignation is confirmed. ${resigning.problem}`} />
          </div>
        )}
        <div aria-live="polite">{result && <Ending match={match} />}</div>
      </div>
      <Problem text={live.online && problem} />
      {(!you || result) && rulesButton}
      {showsRules && rules && (
        <section class="card" aria-label="Who beats whom" ref={bringIntoView}>
          <Lookup rules={rules} />
        </section>
      )}
      <History match={match} rounds={live.rounds} />
      <section class="card" aria-label="Share">
        <ShareLink label="Link for watchers" path={`#/match/${id}`} />
      </section>
    </>
  );
}
