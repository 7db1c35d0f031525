import { type Client, hasCode, type Match } from '../../../client/index.ts';
import { OWN_INVITE, VOIDED } from '../../../client/words.ts';
import { InputError, tidy } from '../../../core/names.ts';
import type { Kind } from '../kind.ts';
import type { OnlineOptions } from '../online-options.ts';
import { PairNarrator } from './narrator.ts';

export const PAIR: Kind = {
  noun: 'match',
  commands: ['quit', 'resign', 'cancel'],
  narrator: (rules, listener) => new PairNarrator(rules, listener),
  fits,
  isOverForPlayer: ({ result }) => result !== null,
  afterJoining: checkForOwnInvite,
  beforePlay: openWait,
  afterPlay: closeWait,
};

function fits(match: Match, { pick, bot, invite, firstTo, rounds }: OnlineOptions): boolean {
  const [, second] = match.seats;
  const hasInvited = Boolean(match.you?.invite) || (second.kind === 'player' && match.you?.seat === 1);
  return (
    pick === undefined &&
    (bot === undefined || second.id === tidy(bot)) &&
    (!invite || hasInvited) &&
    (firstTo ?? match.firstTo) === match.firstTo &&
    (rounds ?? match.rounds) === match.rounds
  );
}

function checkForOwnInvite({ status, you }: Match): void {
  if (status === 'waiting') throw new InputError(`${OWN_INVITE} Wait for them with --invite.`);
  if (you?.seat === 1) console.log('That is your own invite code, and your friend has already joined.');
}

function openWait({ status }: Match): void {
  if (status === 'waiting') console.log('Waiting for an opponent…');
}

/** Says what has become of a match of two that never started, and takes the player out of the queue. */
async function closeWait(client: Client, match: Match, isInvite: boolean): Promise<void> {
  if (match.round > 0) return;
  if (match.cancelled === 'voided') {
    console.log(VOIDED);
  } else if (match.result?.by === 'cancellation') {
    const withdrawn = isInvite ? 'The invite is cancelled.' : 'The match is cancelled, and you are out of the queue.';
    console.log(match.cancelled === 'expired' ? 'Nobody joined in time, and the match was cancelled.' : withdrawn);
  } else if (match.status === 'waiting') {
    console.log(
      isInvite
        ? 'The invite still stands; run this again with --invite to wait for it, or to cancel it.'
        : await leaveQueue(client, match),
    );
  }
}

/** Left in the queue, they would be paired with someone and then not be there. */
const leaveQueue = (client: Client, { id }: Match): Promise<string> =>
  client.cancel(id).then(
    () => 'Stopped waiting.',
    (error) =>
      hasCode(error, 'already-started')
        ? 'Someone has just joined, and the clock is running. Run this again to resume the match.'
        : 'Stopped waiting. The server could not be told, but drops you from the queue by itself.',
  );
