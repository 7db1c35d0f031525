import type { Match } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { openMatches } from '../../state/matches.ts';
import { enter } from '../../state/on-screen.ts';
import { addressOf } from '../../state/route.ts';
import { Action } from '../controls.tsx';

export const PairNext = ({ match }: { match: Match }) => (
  <div class="pair">
    <Rematch match={match} />
    <Action href="#/">New match</Action>
  </div>
);

/** Asking for a rematch that is on offer accepts it, so two people who ask at once are both let in. */
function Rematch({ match: { id, you, rematch } }: { match: Match }) {
  const { run, busy } = useAction();
  const isInvited = openMatches.value.some((other) => other.id === rematch?.id && !other.you);
  if (you && (isInvited || !rematch)) {
    const ask = () => run(() => enter((session) => session.rematch(id)), 'There is no rematch.');
    return (
      <Action primary control={`rematch ${id}`} busy={busy} onClick={ask}>
        Rematch
      </Action>
    );
  }
  if (!rematch) return <span class="quiet">No rematch yet</span>;
  return (
    <Action control={`rematch ${id}`} href={addressOf(rematch.id)}>
      {you ? 'See the rematch' : 'Watch the rematch'}
    </Action>
  );
}
