import { useRef } from 'preact/hooks';
import { isHost } from '../../../client/group-words.ts';
import type { Match, Session } from '../../../client/index.ts';
import { useAction } from '../../hooks.ts';
import { asPlayer } from '../../state/session.ts';
import { aimOf } from '../../words/group.ts';
import { durationOf } from '../../words/time.ts';
import { Action, Outcome, Problem } from '../controls.tsx';
import { InviteField } from '../invite.tsx';
import { CopyableLink, Invitation, linkTo } from '../share.tsx';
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
      This link is for watching. To play, ask <bdi>{seats[0].name}</bdi> for the invite code or the invite link.
    </p>
    <InviteField />
  </>
);

function useRequest() {
  const { run, busy, problem } = useAction();
  const sender = (request: (session: Session) => Promise<Match>) => () => run(() => asPlayer(request));
  return { sender, busy, problem };
}

function Controls({ match }: { match: Match }) {
  const { id, seats } = match;
  const { sender, busy, problem } = useRequest();
  const isHosting = isHost(match);
  return (
    <div class="pair">
      {isHosting ? (
        <Action primary busy={busy} disabled={seats.length < 2} onClick={sender((session) => session.start(id))}>
          Start
        </Action>
      ) : (
        <span>
          You are in. <bdi>{seats[0].name}</bdi> will start it.
        </span>
      )}
      <Action busy={busy} onClick={sender((session) => session.cancel(id))}>
        {isHosting ? 'Cancel' : 'Leave'}
      </Action>
      <Problem text={problem} />
    </div>
  );
}

function People({ match }: { match: Match }) {
  const { sender, busy, problem } = useRequest();
  const isHosting = isHost(match);
  return (
    <>
      <ul class={isHosting ? 'people removable' : 'people'}>
        {match.seats.map(({ id: player, name }, at) => (
          <li key={player}>
            <Person match={match} at={at} />
            {at === 0 && <small>host</small>}
            {isHosting && at > 0 && (
              <Action
                busy={busy}
                aria-label={`Remove ${name}`}
                onClick={sender((session) => session.cancel(match.id, { player }))}
              >
                ✕
              </Action>
            )}
          </li>
        ))}
      </ul>
      <Problem text={problem} />
    </>
  );
}
