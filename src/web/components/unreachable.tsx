import { isOnlyThisMachine } from '../../client/reach.ts';
import { serverUrl } from '../state/server.ts';

/**
 * Warns that the page's links are of no use to another device, if that is so. Every link and QR code brings its own,
 * and the styles show only the first in a card.
 *
 * A browser keeps its storage by address, so the player and the draft stay behind. `carries` names the one that the link holds.
 */
export function Unreachable({ carries }: { carries?: string }) {
  if (!isOnlyThisMachine(serverUrl)) return null;
  return (
    <p class="problem unreachable">
      <strong>Other devices cannot reach this address.</strong> Start the server with{' '}
      <code>
        <span>npm run serve</span> <span>-- --host</span> <span>0.0.0.0</span>
      </code>{' '}
      and open the address that it prints. You will be a new player there.
      {carries && ` To bring ${carries}, open this link with that address in place of ${serverUrl.host}.`}
    </p>
  );
}
