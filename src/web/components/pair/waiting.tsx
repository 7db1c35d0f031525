import type { Match } from '../../../client/index.ts';
import { playerId } from '../../state/player.ts';
import { nameOfPerson } from '../../words/names.ts';
import { dateOf } from '../../words/time.ts';
import { InviteField } from '../invite.tsx';
import { Cancel, Offer } from '../offer.tsx';
import { Invitation } from '../share.tsx';

/** A match that has not begun, as its owner, its invitee or anyone else sees it. */
export function PairWaiting({ match }: { match: Match }) {
  const { id, you, reservedFor } = match;
  if (reservedFor && reservedFor.id === playerId.value) {
    return (
      <section class="card narrow" aria-label="Offer">
        <Offer match={match} />
      </section>
    );
  }
  return (
    <section class="card narrow">
      <h2 class="pulse">Waiting for {reservedFor ? <bdi>{nameOfPerson(reservedFor)}</bdi> : 'an opponent'}</h2>
      {you ? <ForOwner match={match} /> : <ForVisitor match={match} />}
      {you && <Cancel id={id} />}
    </section>
  );
}

function ForOwner({ match: { you, origin, deadline } }: { match: Match }) {
  const until = `It stands until ${dateOf(deadline ?? '')}.`;
  const untilClosed = 'The wait ends when you cancel, or soon after you close your last tab of this page.';
  return (
    <>
      {you?.invite && <Invitation code={you.invite} hint="Send a friend this code or the link, or let them scan it." />}
      <p class="quiet">
        Look around meanwhile: you are told when the match begins.{' '}
        {origin === 'quick' || origin === 'rematch' ? untilClosed : until}
      </p>
    </>
  );
}

function ForVisitor({ match: { origin, seats } }: { match: Match }) {
  const host = <bdi>{nameOfPerson(seats[0])}</bdi>;
  if (origin !== 'invite') return <p>You can watch {host} here once the match begins.</p>;
  return (
    <>
      <p>This link is for watching. To play {host}, ask them for the invite code or the invite link.</p>
      <InviteField />
    </>
  );
}
