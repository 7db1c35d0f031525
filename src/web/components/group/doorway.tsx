// The two ways into a group from a seat in the room: scanning, and typing.
import { serverUrl } from '../../state/server.ts';
import { linkTo, QrCode } from '../share.tsx';

export const Doorway = ({ code }: { code: string }) => (
  <section class="card doorway" aria-label="Scan to join">
    <QrCode link={linkTo(`#/join/${code}`)} />
  </section>
);

/** The shortest address that leads into the group. It is set as large as its length allows. */
export function Address({ code, lead, isAnotherGo }: { code: string; lead?: string; isAnotherGo?: boolean }) {
  const howToJoin = isAnotherGo
    ? 'Tap “Another go” on your phone. New here? Scan the code, or go to'
    : 'Scan the code, or go to';
  const site = `${serverUrl.host}${serverUrl.pathname}#`;
  return (
    <p class={lead ? 'address minor' : 'address'} style={{ '--letters': site.length + code.length }}>
      <small>{lead ?? howToJoin}</small>{' '}
      <code>
        {site}
        <b>{code}</b>
      </code>
    </p>
  );
}
