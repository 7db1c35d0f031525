import { mayStartWithoutHost, playingSeats } from '../../../client/group-words.ts';
import type { Match } from '../../../client/index.ts';
import { gameToWatch } from '../../state/earlier-games.ts';
import { aimOf, headcount } from '../../words/group.ts';
import { durationOf } from '../../words/time.ts';
import { Action } from '../controls.tsx';
import { Person } from '../person.tsx';
import { Invitation, WatchLink } from '../share.tsx';
import { useRequest } from './request.ts';
import { Wall } from './wall.tsx';

/** A group that is gathering, as a guest sees it. */
export function GuestLobby({ match }: { match: Match }) {
  const { id, you, moveSeconds } = match;
  const start = useRequest((session) => session.start(id));
  const leave = useRequest((session) => session.cancel(id));
  return (
    <>
      <section class="card own-part">
        <h2>You are in.</h2>
        <p class="own-name">{you && <Person match={match} seat={you.seat} />}</p>
        <p class="who-starts" role="status">
          <WhoStarts match={match} />
        </p>
        <div class="pair">
          <Action {...leave}>Leave</Action>
          {mayStartWithoutHost(match) && (
            <Action primary disabled={!hasTwoGuests(match)} {...start}>
              Start
            </Action>
          )}
        </div>
        <p class="quiet">
          {aimOf(match)} Each move has {durationOf(moveSeconds)}.
        </p>
      </section>
      <section class="card">
        <h2 class="headcount">
          <span role="status">{headcount(match)}</span>
        </h2>
        <Wall match={match} seats={playingSeats(match).toReversed()} label="Who is here" />
      </section>
      <section class="card" aria-label="Share">
        {you?.invite && (
          <Invitation code={you.invite} hint="Others join with this code or the link, or by scanning it." />
        )}
        <WatchLink id={gameToWatch(match)} />
      </section>
    </>
  );
}

const hasTwoGuests = ({ seats }: Match): boolean => seats.length > 2;

function WhoStarts({ match }: { match: Match }) {
  const host = <Person match={match} seat={1} />;
  if (!match.seats[0].away) return <>{host} will start it.</>;
  if (!mayStartWithoutHost(match)) return <>{host} has gone, and nobody else can start.</>;
  return (
    <>
      {host} has gone. {hasTwoGuests(match) ? 'You can start without them.' : 'With one more, you can start.'}
    </>
  );
}
