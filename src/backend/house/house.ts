import { randomInt } from 'node:crypto';
import { strategy } from '../../bots/roster.ts';
import type { Bot } from '../../bots/strategy.ts';
import { type Format, MAX_ROUNDS } from '../../core/format.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import { FairQueue } from '../../scheduling/fair-queue.ts';
import { Lanes } from '../../scheduling/lanes.ts';
import { hasSpareTime, spareTime } from '../../scheduling/spare-time.ts';
import type { Store } from '../../store/store.ts';
import { randomText } from '../ids.ts';
import type { SeatBot } from '../match/decide.ts';
import { type BriefRound, botOf, decidedRounds, type MatchRecord } from '../match/record.ts';
import type { HouseMove } from '../match/round.ts';
import { readRounds } from '../match/stored-rounds.ts';
import { solveInAdvance } from '../rules/off-thread.ts';
import { BotCache, type KeptBot } from './bot-cache.ts';
import { TurnBudget } from './turn-budget.ts';

/** A bot that must be told of more rounds than this waits its turn to be rebuilt. */
const FEW_ROUNDS = 16;
const REBUILDS_AT_ONCE = 4;

/** A house bot never has a seed, since whoever learnt it would know every move. */
const random = { int: (bound: number) => randomInt(bound) };

/** A house bot's own name, however it was typed. */
export function botNamed(typed: string): string {
  try {
    return strategy(typed).name;
  } catch (error) {
    throw new Refusal('unknown-bot', (error as Error).message);
  }
}

const newBot = (name: string, rules: Rules, { rounds = MAX_ROUNDS, firstTo }: Format): Bot =>
  strategy(name).create({ rules, random, rounds, firstTo });

const nextMoveOf = (bot: Bot, rules: Rules): HouseMove => ({
  gesture: rules.gestures[bot.choose()],
  salt: randomText(16, 'hex'),
});

/** A round that a player's move is about to decide. */
interface OpenRound {
  match: MatchRecord;
  rules: Rules;
  played: BriefRound;
}

/** The server's bots. A bot is only a cache of its match's rounds: one that is not in memory is rebuilt from them. */
export class House {
  readonly #bots = new BotCache();
  readonly #rebuilds = new FairQueue(REBUILDS_AT_ONCE);
  readonly #matches = new Lanes();
  readonly #budget = new TurnBudget();

  constructor(private readonly store: Store) {}

  /** Makes a match by `create`, which is given the action that seats the bot. The bot is kept for the first round. */
  async seat<Made extends { match: MatchRecord }>(
    name: string,
    rules: Rules,
    format: Format,
    create: (seatBot: SeatBot) => Promise<Made>,
  ): Promise<Made> {
    await this.#budget.run(() => solveInAdvance(rules));
    const bot = await this.#budget.run(() => newBot(name, rules, format));
    const houseMove = await this.#budget.run(() => nextMoveOf(bot, rules));
    const made = await create({ type: 'seat-bot', bot: name, houseMove });
    // A request that is sent again is answered with the earlier match, which has another seal.
    const isSeated = made.match.status === 'playing' && made.match.seal?.salt === houseMove.salt;
    if (isSeated) this.#bots.keep(made.match.id, { bot, roundsSeen: 0, lastRound: '' });
    return made;
  }

  /** The bot's move for the round after the open one, should the player's `gesture` decide that. */
  nextMove(match: MatchRecord, rules: Rules, gesture: string): Promise<HouseMove> {
    const open: OpenRound = { match, rules, played: [gesture, match.state.pending[1] ?? '', match.seal?.salt ?? ''] };
    // A match's requests go one at a time, so that copies of a move do not each rebuild the bot.
    return this.#matches.run(match.id, async () => {
      const kept = this.#bots.take(match.id);
      const missed = kept && (await this.#roundsMissedBy(kept, open));
      return kept && missed ? this.#catchUpAndMove(kept.bot, missed, open) : this.#rebuildAndMove(open);
    });
  }

  forget(match: string): void {
    this.#bots.take(match);
  }

  /** The rounds that a bot in memory has yet to see. Gives nothing if the bot is of no use. */
  async #roundsMissedBy(kept: KeptBot, { match, played }: OpenRound): Promise<BriefRound[] | undefined> {
    const behindBy = decidedRounds(match) + 1 - kept.roundsSeen;
    if (behindBy < 0 || behindBy > FEW_ROUNDS) return undefined;
    if (kept.roundsSeen === 0) return [...(await readRounds(this.store, match, 0)), played];

    const { last } = match;
    const stored: BriefRound[] =
      last && behindBy === 1
        ? [[...last.gestures, last.salt ?? '']]
        : await readRounds(this.store, match, kept.roundsSeen - 1);
    const [lastSeen, ...missed] = [...stored, played];
    // The bot saw its last round before that was stored, and it may never have been.
    return lastSeen.join() === kept.lastRound ? missed : undefined;
  }

  async #rebuildAndMove(open: OpenRound): Promise<HouseMove> {
    const { match, rules, played } = open;
    await this.#budget.run(() => solveInAdvance(rules));
    const rebuild = async () => {
      const bot = await this.#budget.run(() => newBot(botOf(match) ?? '', rules, match.state.format));
      return this.#catchUpAndMove(bot, [...(await readRounds(this.store, match, 0)), played], open);
    };
    if (decidedRounds(match) >= FEW_ROUNDS) return this.#rebuilds.run(match.seats[0].id, rebuild);
    if (decidedRounds(match) > 0) await spareTime();
    return rebuild();
  }

  async #catchUpAndMove(bot: Bot, rounds: BriefRound[], { match, rules, played }: OpenRound): Promise<HouseMove> {
    for (const [players, bots] of rounds) {
      if (rounds.length > 1 && !hasSpareTime()) await spareTime();
      await this.#budget.run(() => bot.observe(rules.index(bots as string), rules.index(players as string)));
    }
    this.#bots.keep(match.id, { bot, roundsSeen: decidedRounds(match) + 1, lastRound: played.join() });
    return this.#budget.run(() => nextMoveOf(bot, rules));
  }
}
