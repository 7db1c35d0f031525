import type { Match } from '../../client/index.ts';
import { ratingNews } from '../../client/words.ts';
import { useAction } from '../hooks.ts';
import { enter } from '../live.ts';
import { session } from '../player.ts';
import { ending } from '../words.ts';
import { Action, Problem } from './controls.tsx';
import { Offer } from './offer.tsx';

/** The result, and what to do next. */
export function Ending({ match }: { match: Match }) {
  const { id, you, result, rematch } = match;
  const { run, busy, problem } = useAction();
  const next = rematch && session?.matches.get(rematch.id);
  const hasResigned = you && result?.by === 'resignation' && result.winner !== you.seat;
  return (
    <div class={hasResigned ? 'ending resigned' : 'ending'}>
      <p class="result" role="status">
        <strong>{ending(match)}</strong> {you && ratingNews(match)}
      </p>
      {next && !next.you && <Offer match={next} />}
      <div class="pair">
        {you && !rematch && (
          <Action primary busy={busy} onClick={() => run(() => enter((session) => session.rematch(id)))}>
            Rematch
          </Action>
        )}
        {rematch && next?.you !== null && (
          <Action href={`#/match/${rematch.id}`}>{you ? 'See the rematch' : 'Watch the rematch'}</Action>
        )}
        <Action href="#/">New match</Action>
        <Problem text={problem && `There is no rematch. ${problem}`} />
      </div>
    </div>
  );
}
