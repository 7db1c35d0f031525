import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { ratingNews } from '../../client/words.ts';
import { useAction } from '../hooks.ts';
import { openMatches } from '../state/matches.ts';
import { enter } from '../state/on-screen.ts';
import { groupNews } from '../words/group.ts';
import { ending } from '../words/match.ts';
import { Action, Outcome, Problem } from './controls.tsx';
import { Offer } from './offer.tsx';

/** The result, and what to do next. */
export function Ending({ match }: { match: Match }) {
  const { id, you, result, rematch, pick } = match;
  const { run, busy, problem } = useAction();
  const offer = openMatches.value.find((other) => other.id === rematch?.id && !other.you);
  const hasResigned =
    you && result?.by === 'resignation' && (pick ? result.loser === you.seat : result.winner !== you.seat);
  // A group's rematch is reserved for nobody, so each of its players joins it by asking for it.
  const isInRematch = openMatches.value.some((other) => other.id === rematch?.id && other.you);
  const mayAsk = you !== null && (pick ? !isInRematch : !rematch);

  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const mustSee = box.current?.querySelector('.pair');
    mustSee?.scrollIntoView({ block: 'nearest' });
  }, [offer?.id]);
  return (
    <div ref={box} class={hasResigned ? 'ending resigned' : 'ending'}>
      <Outcome className="result">
        <strong>{ending(match)}</strong> {pick ? groupNews(match) : you && ratingNews(match)}
      </Outcome>
      {offer && <Offer match={offer} />}
      <div class="pair">
        {mayAsk && (
          <Action primary busy={busy} onClick={() => run(() => enter((session) => session.rematch(id)))}>
            {pick ? 'Another go' : 'Rematch'}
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
