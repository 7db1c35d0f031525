import { useRef } from 'preact/hooks';
import { allSeats, isHost } from '../../../client/group-words.ts';
import type { Match, Session } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { asPlayer } from '../../state/session.ts';
import { aimOf } from '../../words/group.ts';
import { nameOfPerson } from '../../words/names.ts';
import { durationOf } from '../../words/time.ts';
import { Action, Outcome } from '../controls.tsx';
import { InviteField } from '../invite.tsx';
import { CopyableLink, Invitation, linkTo } from '../share.tsx';
import { SteadyRow, useSteadyList } from '../steady-list.tsx';
import { Person } from './roster.tsx';

/** A group that is gathering, as its host, a guest or a watcher sees it. */
export function GroupLobby({ match }: { match: Match }) {
  const { id, you, seats, capacity, moveSeconds } = match;
  const hadSeat = useRef(false);
  hadSeat.current ||= you !== null;
  if (hadSeat.current && !you) return <SeatLost />;
  return (
    <div class={you ? 'gathering' : 'gathering watched'}>
      <section class="card">
        <h2>
          <span role="status">{seats.length === 1 ? 'Waiting for people' : `${seats.length} people are here`}</span>
        </h2>
        {you ? <Controls match={match} /> : <ForWatcher match={match} />}
        {you?.invite && (
          <Invitation code={you.invite} hint="Others join with this code or the link, or by scanning it." />
        )}
      </section>
      <section class="card roster">
        <h2>Who is here</h2>
        <People match={match} />
        <p class="quiet">
          {aimOf(match)} Each move has {durationOf(moveSeconds)}. The game starts by itself at {capacity} people.
        </p>
        {you && <CopyableLink label="Link for a screen that watches" link={linkTo(`#/match/${id}`)} />}
      </section>
    </div>
  );
}

const SeatLost = () => (
  <section class="card narrow">
    <Outcome>You are no longer in this group.</Outcome>
    <Action primary href="#/">
      New match
    </Action>
  </section>
);

const ForWatcher = ({ match: { seats } }: { match: Match }) => (
  <>
    <p>
      This link is for watching. To play, ask <bdi>{nameOfPerson(seats[0])}</bdi> for the invite code or the invite
      link.
    </p>
    <InviteField />
  </>
);

function useRequest() {
  const { run, busy } = useAction();
  const sender = (request: (session: Session) => Promise<Match>) => () => run(() => asPlayer(request));
  return { sender, busy };
}

function Controls({ match }: { match: Match }) {
  const { id, seats } = match;
  const { sender, busy } = useRequest();
  const isHosting = isHost(match);
  return (
    <div class="pair">
      {isHosting ? (
        <Action primary busy={busy} disabled={seats.length < 2} onClick={sender((session) => session.start(id))}>
          Start
        </Action>
      ) : (
        <span>
          You are in. <bdi>{nameOfPerson(seats[0])}</bdi> will start it.
        </span>
      )}
      <Action busy={busy} onClick={sender((session) => session.cancel(id))}>
        {isHosting ? 'Cancel' : 'Leave'}
      </Action>
    </div>
  );
}

function People({ match }: { match: Match }) {
  const { sender, busy } = useRequest();
  const isHosting = isHost(match);
  const slots = useSteadyList(allSeats(match), (seat) => match.seats[seat - 1].id ?? '');
  return (
    <ul class={isHosting ? 'people removable' : 'people'}>
      {slots.map(({ key: player, item: seat }) => (
        <SteadyRow key={player} className="seated">
          {seat && (
            <>
              <Person match={match} at={seat - 1} />
              {seat === 1 && <small>host</small>}
              {isHosting && seat > 1 && (
                <Action
                  busy={busy}
                  aria-label={`Remove ${nameOfPerson(match.seats[seat - 1])}`}
                  onClick={sender((session) => session.cancel(match.id, { player }))}
                >
                  ✕
                </Action>
              )}
            </>
          )}
        </SteadyRow>
      ))}
    </ul>
  );
}
