import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { useAction } from '../hooks.ts';
import { openMatches } from '../state/matches.ts';
import { enter } from '../state/on-screen.ts';
import { wordsFor } from '../words/words-for.ts';
import { Action, Outcome, Problem } from './controls.tsx';
import { Offer } from './offer.tsx';
import { partsFor } from './parts-for.ts';

/** The result, and what to do next. */
export function Ending({ match }: { match: Match }) {
  const { id, you, rematch } = match;
  const { hasResigned, mayAskForRematch } = partsFor(match);
  const words = wordsFor(match);
  const { run, busy, problem } = useAction();
  const offer = openMatches.value.find((other) => other.id === rematch?.id && !other.you);
  const mayAsk = you !== null && mayAskForRematch(match);

  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const mustSee = box.current?.querySelector('.pair');
    mustSee?.scrollIntoView({ block: 'nearest' });
  }, [offer?.id]);
  return (
    <div ref={box} class={hasResigned(match) ? 'ending resigned' : 'ending'}>
      <Outcome className="result">
        <strong>{words.ending(match)}</strong> {words.afterEnding(match)}
      </Outcome>
      {offer && <Offer match={offer} />}
      <div class="pair">
        {mayAsk && (
          <Action primary busy={busy} onClick={() => run(() => enter((session) => session.rematch(id)))}>
            {words.rematchButton}
          </Action>
        )}
        {rematch && !offer && !mayAsk && (
          <Action href={`#/match/${rematch.id}`}>{you ? 'See the rematch' : 'Watch the rematch'}</Action>
        )}
        <Action href="#/">New match</Action>
        <Problem text={problem && `There is no rematch. ${problem}`} />
      </div>
    </div>
  );
}
