import { randomInt } from 'node:crypto';
import { ROSTER, strategy } from '../../bots/roster.ts';
import type { Bot } from '../../bots/strategy.ts';
import { MAX_ROUNDS } from '../../core/match.ts';
import type { Rules } from '../../core/rules.ts';
import { Refusal } from '../../protocol/codes.ts';
import type { Bot as Listing } from '../../protocol/types.ts';
import type { Store } from '../../store/store.ts';
import { FairQueue } from '../fair-queue.ts';
import { randomText } from '../ids.ts';
import { Lanes } from '../lanes.ts';
import { roundsOf } from '../match/history.ts';
import { type BriefRound, botOf, decidedRounds, type MatchRecord } from '../match/record.ts';
import type { HouseMove } from '../match/round.ts';
import { hasSpareTime, spareTime } from '../spare-time.ts';
import { BotCache } from './bot-cache.ts';

/** A bot that has missed more rounds than this waits its turn to be rebuilt. */
const FEW_ROUNDS = 16;
const REBUILDS_AT_ONCE = 4;

/** Never a seed: whoever learnt it would know every move. */
const random = { int: (bound: number) => randomInt(bound) };

const create = (name: string, rules: Rules, rounds = MAX_ROUNDS): Bot =>
  strategy(name).create({ rules, random, rounds });

const moveOf = (bot: Bot, rules: Rules): HouseMove => ({
  gesture: rules.gestures[bot.choose()],
  salt: randomText(16, 'hex'),
});

/** The server's bots. A bot is a cache of its match's rounds: one that is not in memory is rebuilt from them. */
export class House {
  readonly listing: readonly Listing[] = ROSTER.map(({ name, description }) => ({ name, description }));
  readonly #rebuilds = new FairQueue(REBUILDS_AT_ONCE);
  readonly #replies = new Lanes();

  constructor(
    private readonly store: Store,
    offered: readonly Rules[],
    private readonly bots = new BotCache(),
  ) {
    // A large game takes a moment to solve, which is better spent now than in the middle of other matches.
    for (const rules of offered) create('champion', rules);
  }

  /** The command that seats a bot, with its first move. */
  seating(name: string, rules: Rules, rounds?: number) {
    try {
      const bot = strategy(name).name;
      return { type: 'seat-bot' as const, bot, opening: moveOf(create(bot, rules, rounds), rules) };
    } catch (error) {
      throw new Refusal('unknown-bot', (error as Error).message);
    }
  }

  /** The bot's move for the round after the open one, should the player's `gesture` decide it. */
  reply(match: MatchRecord, rules: Rules, gesture: string): Promise<HouseMove> {
    // One at a time, so that copies of a move do not each rebuild the bot.
    return this.#replies.run(match.id, () => this.#reply(match, rules, gesture));
  }

  forget(id: string): void {
    this.bots.take(id);
  }

  async #reply(match: MatchRecord, rules: Rules, gesture: string): Promise<HouseMove> {
    const open: BriefRound = [gesture, match.state.pending[1] ?? '', match.seal?.salt];
    const from = async (skip: number) => [...(await roundsOf(this.store, match, skip)), open];
    const round = decidedRounds(match) + 1;
    const learn = async (bot: Bot, rounds: BriefRound[]) => {
      for (const [theirs, mine] of rounds) {
        if (rounds.length > 1 && !hasSpareTime()) await spareTime();
        bot.observe(rules.index(mine), rules.index(theirs));
      }
      this.bots.keep(match.id, { bot, seen: round, last: open.join() });
      return moveOf(bot, rules);
    };

    const kept = this.bots.take(match.id);
    if (kept && kept.seen <= round && round - kept.seen <= FEW_ROUNDS) {
      const { last: newest } = match;
      const [last, ...missed] =
        kept.seen === newest?.round
          ? [[...newest.gestures, newest.salt ?? ''] as const, open]
          : await from(kept.seen - 1);
      // The bot saw its last round before that was stored, and it may never have been.
      if (last.join() === kept.last) return learn(kept.bot, missed);
    }
    const rebuild = async () => learn(create(botOf(match) ?? '', rules, match.state.format.rounds), await from(0));
    if (round > FEW_ROUNDS) return this.#rebuilds.run(match.seats[0].id, rebuild);
    return round > 1 ? spareTime().then(rebuild) : rebuild();
  }
}
