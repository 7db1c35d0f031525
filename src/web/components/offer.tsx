import type { Match } from '../../client/index.ts';
import { useAction, useSeen } from '../hooks.ts';
import { noteOfferShown } from '../state/endings.ts';
import { enter } from '../state/on-screen.ts';
import { focusScreen, route } from '../state/route.ts';
import { asPlayer } from '../state/session.ts';
import { termsOf } from '../words/match.ts';
import { nameOfPerson } from '../words/names.ts';
import { durationOf } from '../words/time.ts';
import { Action } from './controls.tsx';

/** What anyone should know before taking a seat: the clock, and whether the host is there. */
export function Conditions({ match: { moveSeconds, seats } }: { match: Match }) {
  const [host] = seats;
  return (
    <>
      You get <strong>{durationOf(moveSeconds)}</strong> a move.{' '}
      {host.away && (
        <span class="gone">
          <bdi>{nameOfPerson(host)}</bdi> has gone, and may not be back.
        </span>
      )}
    </>
  );
}

async function callOff(id: string): Promise<void> {
  await asPlayer((session) => session.cancel(id));
  if (document.activeElement === document.body) focusScreen();
}

/** A challenge or rematch offer that waits for this player's answer. */
export function Offer({ match, isShown = true }: { match: Match; isShown?: boolean }) {
  const { run, busy } = useAction();
  const { id, origin, seats } = match;
  useSeen(() => isShown && noteOfferShown(id), [id, isShown]);
  return (
    <div class="pair offer">
      <p>
        <bdi>{nameOfPerson(seats[0])}</bdi> {origin === 'rematch' ? 'offers a rematch' : 'challenges you'}:{' '}
        {termsOf(match)}. <Conditions match={match} />
      </p>
      <Action primary busy={busy} onClick={() => run(() => enter((session) => session.accept(id)))}>
        Accept the {origin}
      </Action>
      <Action busy={busy} onClick={() => run(() => callOff(id))}>
        Decline
      </Action>
      {/* The offer's own screen has the rules below it. */}
      {match.ownRules && route.value.argument !== id && (
        <p class="see-rules">
          <Action href={`#/match/${id}`}>See the rules</Action>
        </p>
      )}
    </div>
  );
}

/** Withdraws a match that the player is waiting in. */
export function Cancel({ id }: { id: string }) {
  const { run, busy } = useAction();
  return (
    <Action busy={busy} onClick={() => run(() => callOff(id))}>
      Cancel
    </Action>
  );
}
