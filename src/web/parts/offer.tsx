import type { Match } from '../../client/index.ts';
import { useAction } from '../hooks.ts';
import { enter } from '../live.ts';
import { asPlayer } from '../player.ts';
import { termsOf } from '../words.ts';
import { Action, Problem } from './controls.tsx';

/** A challenge or rematch offer that waits for this player's answer. */
export function Offer({ match }: { match: Match }) {
  const { run, busy, problem } = useAction();
  const { id, origin, seats } = match;
  return (
    <div class="pair">
      <p>
        <bdi>{seats[0].name}</bdi> {origin === 'rematch' ? 'offers a rematch.' : `challenges you: ${termsOf(match)}.`}
      </p>
      <Action primary busy={busy} onClick={() => run(() => enter((session) => session.accept(id)))}>
        Accept the {origin}
      </Action>
      <Action busy={busy} onClick={() => run(() => asPlayer((session) => session.cancel(id)))}>
        Decline
      </Action>
      <Problem text={problem} />
    </div>
  );
}

/** Withdraws a match that the player is waiting in. */
export function Cancel({ id }: { id: string }) {
  const { run, busy, problem } = useAction();
  return (
    <>
      <Action busy={busy} onClick={() => run(() => asPlayer((session) => session.cancel(id)))}>
        Cancel
      </Action>
      <Problem text={problem} />
    </>
  );
}
