import { entrant, splitName } from '../../arena/entrant.ts';
import { admitEntrants } from '../../arena/field.ts';
import { isGroup } from '../../client/group-words.ts';
import { Client, type Match, ThrowdownError } from '../../client/index.ts';
import { isOnlyThisMachine } from '../../client/reach.ts';
import { BOT_MOVE_SECONDS } from '../../client/words.ts';
import { InputError, printable } from '../../core/names.ts';
import { servedRules } from '../../core/served.ts';
import { exitOnSignals, newSeed } from '../run.ts';
import { rethrowRefusal, serverUrl } from '../server.ts';
import { type ChosenRules, chooseRules, explainOwnRefusal, isPlayedUnder } from './chosen-rules.ts';
import { agreesToHostsRules } from './hosts-rules.ts';
import { identify } from './identity.ts';
import { kindOf } from './kind-of.ts';
import { lengthForBot } from './length.ts';
import { OnlineGame } from './online-game.ts';
import type { OnlineOptions } from './online-options.ts';
import { StandIn } from './stand-in.ts';

const USUAL_WINS = 5;
/** What a server makes of a quick match that names no length. */
const QUICK_WINS = 2;

export async function playOnline(server: string, given: OnlineOptions): Promise<void> {
  const client = new Client(serverUrl(server));
  // A server knows its house bots only by their own names.
  const options = { ...given, bot: given.bot && splitName(given.bot).bot };
  try {
    console.log(printable(`You are ${await identify(client, options.name)}.`));
    const chosen = await chooseRules(client, options);
    const resumed = await resume(client, options, chosen);
    const invited = options.join === undefined ? undefined : await preview(client, options.join);
    if (options.as !== undefined) await checkStandIn(client, options.as, options, invited ?? resumed, chosen);
    if (invited && !(await agreesToHostsRules(client, invited))) return console.log('You have not joined.');
    await play(client, resumed ?? (await start(client, options, chosen)), options);
  } catch (error) {
    rethrowRefusal(error);
  }
}

/** Refuses a group, or a bot that fails its trial, before a seat is taken and a clock is running. */
async function checkStandIn(
  client: Client,
  bot: string,
  options: OnlineOptions,
  match: Match | undefined,
  { name = 'classic', own }: ChosenRules,
): Promise<void> {
  if (match && isGroup(match)) throw new InputError('That code is for a group, and --as plays only a match of two.');
  const rules = own ?? servedRules(await (match ? client.matchRules(match.id) : client.rules(name)));
  const usualWins = options.quick ? QUICK_WINS : USUAL_WINS;
  const length = lengthForBot(match ?? (options.rounds ? options : { firstTo: options.firstTo ?? usualWins }));
  exitOnSignals(['SIGTERM', 'SIGHUP']);
  // Until the game begins, Ctrl-C has nothing to put in order but the bot's process.
  const stopExiting = exitOnSignals(['SIGINT']);
  await admitEntrants([bot], { rules, ...length, seed: newSeed(), answerSeconds: options.answerSeconds });
  stopExiting();
}

/** The page's invite link ends in the code. */
const inviteCode = (codeOrLink: string) => codeOrLink.replace(/^.*\//, '');

/** The newest unfinished match that fits what was asked for. A join or a quick match resumes by itself. */
async function resume(client: Client, options: OnlineOptions, chosen: ChosenRules) {
  const { invite, join, quick } = options;
  if (join !== undefined || quick) return undefined;
  const { items } = await client.listMatches({ status: invite ? ['waiting', 'playing'] : ['playing'] });
  for (const match of items) {
    if (!kindOf(match).fits(match, options) || !(await isPlayedUnder(client, match, chosen))) continue;
    console.log(`Resuming your unfinished ${kindOf(match).noun}.`);
    return match;
  }
  return undefined;
}

function start(client: Client, options: OnlineOptions, { name: rules, own }: ChosenRules) {
  const { join, quick, firstTo, rounds } = options;
  if (join !== undefined) return takeInvite(client, join);
  if (quick) return client.quickMatch({ rules, firstTo, rounds });
  if (own) return client.createMatch({ ...settingsFor(options), ownRules: own }).catch(explainOwnRefusal);
  return client.createMatch({ ...settingsFor(options), rules });
}

function settingsFor({ bot = 'champion', invite, pick, capacity, hostOnly, firstTo, rounds }: OnlineOptions) {
  if (pick) return { pick, capacity, hostPlays: hostOnly ? false : undefined };
  const length = { rounds, firstTo: rounds ? null : (firstTo ?? USUAL_WINS) };
  return invite ? length : { ...length, bot, moveSeconds: BOT_MOVE_SECONDS };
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

function invitation(client: Client, code: string): string {
  const link = new URL(`#/join/${code}`, client.url);
  const lines = [`Invite code: ${printable(code)}`, `Or share this link: ${link}`];
  if (isOnlyThisMachine(link)) {
    lines.push(
      'Other devices cannot reach that address. Start the server with --host 0.0.0.0,',
      `and put an address that it prints in place of ${link.host}.`,
    );
  }
  return lines.join('\n');
}

async function play(client: Client, first: Match, { as, answerSeconds }: OnlineOptions): Promise<void> {
  const rules = servedRules(await client.matchRules(first.id));
  const bot = as === undefined ? undefined : entrant(as, rules, answerSeconds);
  const standIn = bot && new StandIn(bot, rules, first, answerSeconds);
  if (bot) console.log(printable(`The bot ${bot.name} plays for you.`));
  const invite = first.you?.invite;
  if (invite) console.log(invitation(client, invite));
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

const preview = (client: Client, codeOrLink: string): Promise<Match> =>
  client.preview(inviteCode(codeOrLink)).catch((error) => refuseLatecomer(client, error));
