import { Client, hasCode, isMyTurn, type LiveMatch, type Match, ThrowdownError } from '../../client/index.ts';
import type { Result, Round, Seat } from '../../core/match.ts';
import { InputError, printable, quote, tidy } from '../../core/names.ts';
import { type Rules, servedRules } from '../../core/rules.ts';
import { Commentary } from './commentary.ts';
import { identify } from './identity.ts';
import { Keyboard } from './keyboard.ts';
import type { OfflineOptions } from './offline.ts';

export interface OnlineOptions extends OfflineOptions {
  invite?: true;
  join?: string;
  quick?: true;
  name?: string;
}

export async function playOnline(server: string, options: OnlineOptions): Promise<void> {
  if (!/^https?:\/\//i.test(server) || !URL.canParse(server)) {
    throw new InputError(`${quote(server)} is not a server's URL, such as http://127.0.0.1:3000.`);
  }
  const client = new Client(server.replace(/\/v1\/?$/, ''));
  try {
    console.log(printable(`You are ${await identify(client, options.name)}.`));
    await play(client, (await resume(client, options)) ?? (await start(client, options)));
  } catch (error) {
    const mistaken = error instanceof ThrowdownError && (error.status === 400 || error.code === 'not-found');
    throw mistaken ? new InputError(error.message) : error;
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
  // The page's invite link ends in the code.
  if (join !== undefined) return client.join(join.replace(/^.*\//, ''));
  if (quick) return client.quickMatch({ rules, firstTo, rounds });
  return client.createMatch({ rules, rounds, firstTo: rounds ? null : (firstTo ?? 5), bot: invite ? null : bot });
}

async function play(client: Client, first: Match): Promise<void> {
  const rules = servedRules(await client.matchRules(first.id));
  const keyboard = new Keyboard(rules.gestures);
  const live = client.live(first);
  keyboard.signal.addEventListener('abort', () => live.close());
  let online = true;
  live.subscribe(() => {
    if (online !== live.online)
      console.error(live.online ? 'Back online.' : 'The server cannot be reached; trying again…');
    online = live.online;
  });

  try {
    if (first.you?.invite) {
      const link = new URL(`#/join/${first.you.invite}`, client.url);
      console.log(printable(`Invite code: ${first.you.invite}`), `\nOr share this link: ${link}`);
    }
    if (first.status === 'waiting') console.log('Waiting for an opponent…');
    const match = await live.until(({ status }) => status !== 'waiting');
    if (match.result?.by === 'cancellation') console.log('Nobody joined, and the match was cancelled.');
    else await playRounds(live, match, rules, keyboard);
  } catch (error) {
    if (!hasCode(error, 'closed')) throw error;
    // Left in the queue, they would be paired with someone and then not be there.
    if (!first.you?.invite) await client.cancel(first.id).catch(() => {});
    console.log(
      first.you?.invite ? 'The invite still stands; run this again with --invite to wait for it.' : 'Stopped waiting.',
    );
  } finally {
    keyboard.close();
  }
}

async function playRounds(live: LiveMatch, start: Match, rules: Rules, keyboard: Keyboard): Promise<void> {
  const seat = start.you?.seat as Seat;
  const commentary = new Commentary(rules, seat, start.seats[2 - seat].name ?? '');
  const isOver = ({ status }: Match) => status === 'finished';
  // A clock or a resignation can end the match while the prompt is open.
  live
    .until(isOver)
    .catch(() => {})
    .then(() => keyboard.close());
  const catchUp = () => {
    for (const round of live.rounds.slice(commentary.told)) commentary.round(round as Round & typeof round);
  };
  commentary.open(start);
  try {
    for (;;) {
      const match = await live.until((match) => isMyTurn(match) || isOver(match));
      catchUp();
      if (isOver(match)) break;
      const seconds = Math.max(0, Math.round((Date.parse(match.deadline ?? '') - Date.parse(match.serverTime)) / 1000));
      const gesture = await keyboard.ask(`Round ${match.round} (${seconds} s to move)`);
      if (gesture === null) break;
      const after = await live.move(gesture, match.round).catch((error) => {
        // The same player may have moved on another device, or the clock may just have run out.
        if (error.status !== 409) throw error;
        return live.until(({ version }) => version > match.version);
      });
      if (after.you?.gesture && !isOver(after)) console.log('Waiting for your opponent…');
    }
  } catch (error) {
    if (!hasCode(error, 'closed')) throw error;
  }
  if (live.error) throw live.error;
  catchUp();
  commentary.close((live.match?.result ?? null) as Result | null);
  if (!live.match?.result) console.log('The clock keeps running. Run this again to resume the match.');
}
