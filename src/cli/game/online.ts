import { Client, hasCode, type Match, ThrowdownError } from '../../client/index.ts';
import { BOT_MOVE_SECONDS, OWN_INVITE } from '../../client/words.ts';
import { InputError, printable, tidy } from '../../core/names.ts';
import { servedRules } from '../../core/served.ts';
import { rethrowRefusal, serverUrl } from '../server.ts';
import { identify } from './identity.ts';
import type { OfflineOptions } from './offline.ts';
import { OnlineGame } from './online-game.ts';

export interface OnlineOptions extends OfflineOptions {
  invite?: true;
  join?: string;
  quick?: true;
  name?: string;
}

export async function playOnline(server: string, options: OnlineOptions): Promise<void> {
  const client = new Client(serverUrl(server));
  try {
    console.log(printable(`You are ${await identify(client, options.name)}.`));
    await play(client, (await resume(client, options)) ?? (await start(client, options)));
  } catch (error) {
    rethrowRefusal(error);
  }
}

/** The newest unfinished match that fits what was asked for. A join or a quick match resumes by itself. */
async function resume(client: Client, { bot, invite, join, quick, rules, firstTo, rounds }: OnlineOptions) {
  if (join !== undefined || quick) return undefined;
  const { items } = await client.listMatches({ status: invite ? ['waiting', 'playing'] : ['playing'] });
  const match = items.find(
    (match) =>
      (bot === undefined || match.seats[1].id === tidy(bot)) &&
      (!invite || match.you?.invite || (match.seats[1].kind === 'player' && match.you?.seat === 1)) &&
      (rules === undefined || match.rules === tidy(rules)) &&
      (firstTo ?? match.firstTo) === match.firstTo &&
      (rounds ?? match.rounds) === match.rounds,
  );
  if (match) console.log('Resuming your unfinished match.');
  return match;
}

function start(client: Client, { bot = 'champion', invite, join, quick, rules, firstTo, rounds }: OnlineOptions) {
  if (join !== undefined) return takeInvite(client, join);
  if (quick) return client.quickMatch({ rules, firstTo, rounds });
  const settings = { rules, rounds, firstTo: rounds ? null : (firstTo ?? 5) };
  return client.createMatch(invite ? settings : { ...settings, bot, moveSeconds: BOT_MOVE_SECONDS });
}

async function takeInvite(client: Client, codeOrLink: string): Promise<Match> {
  // The page's invite link ends in the code.
  const match = await client.join(codeOrLink.replace(/^.*\//, ''));
  // The server answers someone who already sits in the match with the match, whatever its state.
  if (match.result?.by === 'cancellation') {
    throw ThrowdownError.from({ code: 'match-over', detail: 'The match is over.', cancelled: match.cancelled });
  }
  if (match.status === 'waiting') throw new InputError(`${OWN_INVITE} Wait for them with --invite.`);
  if (match.you?.seat === 1) console.log('That is your own invite code, and your friend has already joined.');
  return match;
}

async function play(client: Client, first: Match): Promise<void> {
  const rules = servedRules(await client.matchRules(first.id));
  const invite = first.you?.invite;
  if (invite) {
    const link = new URL(`#/join/${invite}`, client.url);
    console.log(`Invite code: ${printable(invite)}\nOr share this link: ${link}`);
  }
  if (first.status === 'waiting') console.log('Waiting for an opponent…');
  const session = client.connect({ checkMs: 4000 });
  const match = await new OnlineGame(session, first, rules).play().finally(() => session.close());

  if (match.result?.by === 'cancellation') {
    const withdrawn = invite ? 'The invite is cancelled.' : 'The match is cancelled, and you are out of the queue.';
    console.log(match.cancelled === 'expired' ? 'Nobody joined in time, and the match was cancelled.' : withdrawn);
  } else if (match.status === 'waiting') {
    console.log(
      invite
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
