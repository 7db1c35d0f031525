import { entrant, splitName } from '../../arena/entrant.ts';
import { admitEntrants } from '../../arena/field.ts';
import { Client, hasCode, type Match, ThrowdownError } from '../../client/index.ts';
import { BOT_MOVE_SECONDS, OWN_INVITE, VOIDED } from '../../client/words.ts';
import { MAX_ROUNDS, type Picks } from '../../core/format.ts';
import { InputError, printable, tidy } from '../../core/names.ts';
import { servedRules } from '../../core/served.ts';
import { exitOnSignals, newSeed } from '../run.ts';
import { rethrowRefusal, serverUrl } from '../server.ts';
import { isHost, isWatching } from './group-seats.ts';
import { identify } from './identity.ts';
import type { OfflineOptions } from './offline.ts';
import { OnlineGame } from './online-game.ts';
import { StandIn } from './stand-in.ts';

export interface OnlineOptions extends OfflineOptions {
  invite?: true;
  join?: string;
  quick?: true;
  pick?: Picks;
  capacity?: number;
  name?: string;
  as?: string;
}

export async function playOnline(server: string, given: OnlineOptions): Promise<void> {
  const client = new Client(serverUrl(server));
  // A server knows its house bots only by their own names.
  const options = { ...given, bot: given.bot && splitName(given.bot).bot };
  try {
    console.log(printable(`You are ${await identify(client, options.name)}.`));
    const resumed = await resume(client, options);
    if (options.as !== undefined) await checkStandIn(client, options.as, options, resumed);
    await play(client, resumed ?? (await start(client, options)), options);
  } catch (error) {
    rethrowRefusal(error);
  }
}

/** Refuses a group, or a bot that cannot start, before a seat is taken and a clock is running. */
async function checkStandIn(client: Client, bot: string, options: OnlineOptions, resumed?: Match): Promise<void> {
  const match = options.join === undefined ? resumed : await client.preview(inviteCode(options.join));
  if (match?.pick) throw new InputError('That code is for a group, and --as plays only a match of two.');
  const rules = servedRules(await (match ? client.matchRules(match.id) : client.rules(options.rules ?? 'classic')));
  const rounds = (match ?? options).rounds ?? MAX_ROUNDS;
  exitOnSignals(['SIGTERM', 'SIGHUP']);
  // Until the game begins, Ctrl-C has nothing to put in order but the bot's process.
  const stopExiting = exitOnSignals(['SIGINT']);
  await admitEntrants([bot], { rules, rounds, seed: newSeed(), answerSeconds: options.answerSeconds });
  stopExiting();
}

/** The page's invite link ends in the code. */
const inviteCode = (codeOrLink: string) => codeOrLink.replace(/^.*\//, '');

/** The newest unfinished match that fits what was asked for. A join or a quick match resumes by itself. */
async function resume(client: Client, options: OnlineOptions) {
  const { invite, join, quick, rules } = options;
  if (join !== undefined || quick) return undefined;
  const { items } = await client.listMatches({ status: invite ? ['waiting', 'playing'] : ['playing'] });
  const match = items
    .filter((match) => rules === undefined || match.rules === tidy(rules))
    .find((match) => (match.pick ? groupFits(match, options) : pairFits(match, options)));
  if (match) console.log(`Resuming your unfinished ${match.pick ? 'group' : 'match'}.`);
  return match;
}

const pairFits = (match: Match, { pick, bot, invite, firstTo, rounds }: OnlineOptions) =>
  pick === undefined &&
  (bot === undefined || match.seats[1].id === tidy(bot)) &&
  (!invite || match.you?.invite || (match.seats[1].kind === 'player' && match.you?.seat === 1)) &&
  (firstTo ?? match.firstTo) === match.firstTo &&
  (rounds ?? match.rounds) === match.rounds;

function groupFits(match: Match, options: OnlineOptions) {
  const { pick, capacity = match.capacity, as, bot, invite, firstTo, rounds } = options;
  if (pick) return isHost(match) && match.pick === pick && match.capacity === capacity;
  const asksForPair = [as, bot, invite, firstTo, rounds].some((option) => option !== undefined);
  // Someone who asks for nothing in particular is taken back to a group only if it still needs their moves.
  return !asksForPair && !isWatching(match);
}

function start(client: Client, options: OnlineOptions) {
  const { bot = 'champion', invite, join, quick, pick, capacity, rules, firstTo, rounds } = options;
  if (pick) return client.createMatch({ rules, pick, capacity });
  if (join !== undefined) return takeInvite(client, join);
  if (quick) return client.quickMatch({ rules, firstTo, rounds });
  const settings = { rules, rounds, firstTo: rounds ? null : (firstTo ?? 5) };
  return client.createMatch(invite ? settings : { ...settings, bot, moveSeconds: BOT_MOVE_SECONDS });
}

async function takeInvite(client: Client, codeOrLink: string): Promise<Match> {
  const match = await client.join(inviteCode(codeOrLink), { groups: true });
  // The server answers someone who already sits in the match with the match, whatever its state.
  if (match.result?.by === 'cancellation') {
    throw ThrowdownError.from({ code: 'match-over', detail: 'The match is over.', cancelled: match.cancelled });
  }
  // A group goes on waiting after a guest has joined, and its code takes the host back to it too.
  if (match.pick) return match;
  if (match.status === 'waiting') throw new InputError(`${OWN_INVITE} Wait for them with --invite.`);
  if (match.you?.seat === 1) console.log('That is your own invite code, and your friend has already joined.');
  return match;
}

async function play(client: Client, first: Match, { as, answerSeconds }: OnlineOptions): Promise<void> {
  const rules = servedRules(await client.matchRules(first.id));
  const bot = as === undefined ? undefined : entrant(as, rules, answerSeconds);
  const standIn = bot && new StandIn(bot, rules, first, answerSeconds);
  if (bot) console.log(printable(`The bot ${bot.name} plays for you.`));
  const invite = first.you?.invite;
  if (invite) {
    const link = new URL(`#/join/${invite}`, client.url);
    console.log(`Invite code: ${printable(invite)}\nOr share this link: ${link}`);
  }
  if (first.status === 'waiting' && !first.pick) console.log('Waiting for an opponent…');
  const session = client.connect({ checkMs: 4000 });
  const match = await new OnlineGame(session, first, rules, standIn).play().finally(() => {
    session.close();
    return standIn?.dismiss();
  });
  if (standIn?.failure) throw standIn.failure;
  // A group's narrator tells of its lobby too.
  if (!match.pick) await closeWait(client, match, Boolean(invite));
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
