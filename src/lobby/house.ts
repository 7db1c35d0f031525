import { randomBytes, randomInt } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { ROSTER } from '../bots/roster.ts';
import type { Bot, Strategy } from '../bots/strategy.ts';
import { MAX_ROUNDS } from '../core/match.ts';
import { tidy, unknown } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { Refusal } from '../protocol/codes.ts';
import type { Bot as Listing } from '../protocol/types.ts';
import type { StoredMatch } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { HouseMove } from './transitions.ts';
import { Turns } from './turns.ts';

/** The largest, the champion on about a hundred gestures, takes under 2 MiB. */
export const MOST_MINDS = 128;
const SLICE_MS = 3;

interface Mind {
  bot: Bot;
  /** How many rounds it has observed. */
  seen: number;
}

/** Never a seed: whoever learnt it would know every move. */
const random = { int: (bound: number) => randomInt(bound) };

const create = (strategy: Strategy, rules: Rules, rounds = MAX_ROUNDS): Bot =>
  strategy.create({ rules, random, rounds });

const moveOf = (bot: Bot, rules: Rules): HouseMove => ({
  gesture: rules.gestures[bot.choose()],
  salt: randomBytes(16).toString('hex'),
});

/** The server's bots, which sit in seat 2. One that is not in memory is rebuilt from its match's rounds. */
export class House {
  readonly listing: readonly Listing[] = ROSTER.map(({ name, description }) => ({ name, description }));
  readonly #minds = new LRUCache<string, Mind>({ max: MOST_MINDS });
  readonly #slices = new Turns();

  constructor(
    private readonly store: Store,
    offered: readonly Rules[],
  ) {
    // A large game takes a moment to solve, which is better spent now than in the middle of other matches.
    for (const rules of offered) create(this.named('champion'), rules);
  }

  named(name: string): Strategy {
    const found = ROSTER.find((bot) => bot.name === tidy(name));
    if (found) return found;
    const names = ROSTER.map((bot) => bot.name);
    throw new Refusal('unknown-bot', unknown('bot', name, names));
  }

  opening(name: string, rules: Rules, rounds?: number): HouseMove {
    return moveOf(create(this.named(name), rules, rounds), rules);
  }

  /**
   * Works out the bot's move for the round after the open one, should the player's `gesture` decide it, and hands
   * that to `commit`. The bot is kept only if `commit` succeeds, so it never remembers a round that did not happen.
   */
  async reply(match: StoredMatch, rules: Rules, gesture: string, commit: (next: HouseMove) => Promise<StoredMatch>) {
    const { round, pending } = match.state;
    const bot = await this.#recall(match, rules);
    bot.observe(rules.index(pending[1] ?? ''), rules.index(gesture));
    const after = await commit(moveOf(bot, rules));
    if (!after.state.result) this.#minds.set(match.id, { bot, seen: round });
    return after;
  }

  async #recall(match: StoredMatch, rules: Rules): Promise<Bot> {
    const { id, seats, state } = match;
    const kept = this.#minds.get(id);
    this.#minds.delete(id);
    const decided = state.round - 1;
    const fresh = () => ({ bot: create(this.named(seats[1]?.id ?? ''), rules, state.format.rounds), seen: 0 });
    const { bot, seen } = kept && kept.seen <= decided ? kept : fresh();
    const missed = (await this.store.rounds(match, seen)).reverse();
    while (missed.length > 0) {
      // One short slice for each turn of the event loop, however many bots are being rebuilt.
      await this.#slices.take('', async () => {
        await new Promise(setImmediate);
        const end = performance.now() + SLICE_MS;
        for (let row = missed.pop(); row; row = performance.now() < end ? missed.pop() : undefined) {
          bot.observe(rules.index(row[1]), rules.index(row[0]));
        }
      });
    }
    return bot;
  }
}
