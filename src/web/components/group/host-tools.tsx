import type { Match } from '../../../client/index.ts';
import { gameToWatch } from '../../state/earlier-games.ts';
import { Confirm } from '../controls.tsx';
import { CopyableLink, linkTo, ProjectorLink, ShareButton, WatchLink } from '../share.tsx';
import { Removal } from './removal.tsx';
import { useRequest } from './request.ts';

/** What a host needs now and then. It lies below the room's picture, well away from Start. */
export function HostTools({ match, code }: { match: Match; code?: string }) {
  const { id, status } = match;
  const end = useRequest((session) => session.cancel(id));
  const invite = code && linkTo(`#/join/${code}`);
  return (
    <div class="host-tools">
      {!match.result && <Removal match={match} />}
      <section class="card">
        <h2>Links</h2>
        {invite && <CopyableLink label="Invite link" link={invite} />}
        {invite && <ShareButton text="Play me at Throwdown." link={invite} />}
        {code && <ProjectorLink id={gameToWatch(match)} code={code} />}
        <WatchLink id={gameToWatch(match)} />
        {status === 'waiting' && (
          <Confirm
            labels={['End the group', 'Keep the group', 'Yes, end it']}
            warning="Everyone who has joined is sent away."
            busy={end.busy}
            onConfirm={end.onClick}
          />
        )}
      </section>
    </div>
  );
}
