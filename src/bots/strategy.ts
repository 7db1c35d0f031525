import type { Random } from '../core/random.ts';
import type { Rules } from '../core/rules.ts';

/** What a bot knows when its match begins. */
export interface Setting {
  rules: Rules;
  /** The bot's own stream. A seed replays a match only if the bot uses no other randomness. */
  random: Random;
  /** The most rounds that the match can last. */
  rounds: number;
  /** The wins that end the match, if it is played to so many. */
  firstTo?: number;
}

/** A bot in one match. A gesture is its position in `rules.gestures`. */
export interface Bot {
  choose(): number;
  /** A finished round. A bot learns only here, so that replaying a match's rounds rebuilds it. */
  observe(mine: number, theirs: number): void;
  /** The size of its tables, for a bot whose tables can outgrow a few dozen KiB. */
  bytes?(): number;
}

export interface Strategy {
  name: string;
  description: string;
  create(setting: Setting): Bot;
}
