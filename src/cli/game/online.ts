import { entrant, splitName } from '../../arena/entrant.ts';
import { admitEntrants } from '../../arena/field.ts';
import { isGroup } from '../../client/group-words.ts';
import { Client, type Match, ThrowdownError } from '../../client/index.ts';
import { BOT_MOVE_SECONDS } from '../../client/words.ts';
import { MAX_ROUNDS } from '../../core/format.ts';
import { InputError, printable, tidy } from '../../core/names.ts';
import { servedRules } from '../../core/served.ts';
import { exitOnSignals, newSeed } from '../run.ts';
import { rethrowRefusal, serverUrl } from '../server.ts';
import { identify } from './identity.ts';
import { kindOf } from './kind-of.ts';
import { OnlineGame } from './online-game.ts';
import type { OnlineOptions } from './online-options.ts';
import { StandIn } from './stand-in.ts';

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
  if (match && isGroup(match)) throw new InputError('That code is for a group, and --as plays only a match of two.');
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
    .find((match) => kindOf(match).fits(match, options));
  if (match) console.log(`Resuming your unfinished ${kindOf(match).noun}.`);
  return match;
}

function start(client: Client, options: OnlineOptions) {
  const { bot = 'champion', invite, join, quick, pick, capacity, hostOnly, rules, firstTo, rounds } = options;
  if (pick) return client.createMatch({ rules, pick, capacity, hostPlays: hostOnly ? false : undefined });
  if (join !== undefined) return takeInvite(client, join);
  if (quick) return client.quickMatch({ rules, firstTo, rounds });
  const settings = { rules, rounds, firstTo: rounds ? null : (firstTo ?? 5) };
  return client.createMatch(invite ? settings : { ...settings, bot, moveSeconds: BOT_MOVE_SECONDS });
}

async function takeInvite(client: Client, codeOrLink: string): Promise<Match> {
  const match = await client
    .join(inviteCode(codeOrLink), { groups: true })
    .catch((error) => refuseLatecomer(client, error));
  // The server answers someone who already sits in the match with the match, whatever its state.
  if (match.result?.by === 'cancellation') {
    throw ThrowdownError.from({ code: 'match-over', detail: 'The match is over.', cancelled: match.cancelled });
  }
  kindOf(match).afterJoining?.(match);
  return match;
}

/** A group's code outlasts its game, so someone who is too late for this one can still use it. */
function refuseLatecomer(client: Client, error: unknown): never {
  if (!(error instanceof ThrowdownError && error.matchId)) throw error;
  const link = new URL(`#/watch/${encodeURIComponent(error.matchId)}`, client.url);
  const advice = 'If there is another go, the same code will take you into it.';
  throw new InputError(`That group is full, or has started without you. ${advice} To watch, open ${link}`);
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
  const kind = kindOf(first);
  kind.beforePlay?.(first);
  const session = client.connect({ checkMs: 4000 });
  const match = await new OnlineGame(session, first, rules, standIn).play().finally(() => {
    session.close();
    return standIn?.dismiss();
  });
  if (standIn?.failure) throw standIn.failure;
  await kind.afterPlay?.(client, match, Boolean(invite));
}
