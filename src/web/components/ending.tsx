import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Match } from '../../client/index.ts';
import { useAction } from '../hooks.ts';
import { useKeptClear } from '../notices/room.ts';
import { openMatches } from '../state/matches.ts';
import { enter } from '../state/on-screen.ts';
import { wordsFor } from '../words/words-for.ts';
import { Action, Outcome } from './controls.tsx';
import { partsFor } from './parts-for.ts';

/** The result, and what to do next. Whatever the others do about a rematch changes only words, and those below the buttons. */
export function Ending({ match }: { match: Match }) {
  const words = wordsFor(match);
  const box = useRef<HTMLDivElement>(null);
  useKeptClear(box);
  useLayoutEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div ref={box} class={partsFor(match).hasResigned(match) ? 'ending resigned' : 'ending'}>
      <Outcome className="result">
        <strong>{words.ending(match)}</strong> {words.afterEnding(match)}
      </Outcome>
      <div class="pair">
        <Rematch match={match} />
        <Action href="#/">New match</Action>
        <p class="rematch-note" role="status">
          {words.rematchNote(match)}
        </p>
      </div>
    </div>
  );
}

/** Asking for a rematch that is on offer accepts it, so two people who ask at once are both let in. */
function Rematch({ match }: { match: Match }) {
  const { id, you, rematch } = match;
  const { run, busy } = useAction();
  const isInvited = openMatches.value.some((other) => other.id === rematch?.id && !other.you);
  if (you && (isInvited || partsFor(match).mayAskForRematch(match))) {
    const ask = () => run(() => enter((session) => session.rematch(id)), 'There is no rematch.');
    return (
      <Action primary control={`rematch ${id}`} busy={busy} onClick={ask}>
        {wordsFor(match).rematchButton}
      </Action>
    );
  }
  if (!rematch) return <span class="quiet">No rematch yet</span>;
  return (
    <Action control={`rematch ${id}`} href={`#/match/${rematch.id}`}>
      {you ? 'See the rematch' : 'Watch the rematch'}
    </Action>
  );
}
