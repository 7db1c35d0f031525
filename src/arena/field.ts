// Checks all the bots of a run before it starts, so that every fault can be mended in one go.

import { InputError, quote } from '../core/names.ts';
import { seeded } from '../core/random.ts';
import type { Rules } from '../core/rules.ts';
import { type Entrant, entrant, isOutsider } from './entrant.ts';
import { requireStart } from './trial.ts';

interface Conditions {
  rules: Rules;
  rounds: number;
  firstTo?: number;
  seed: number;
  answerSeconds?: number;
}

/** Reads each bot, and throws one `InputError` with a line for each that cannot be read. */
export function readEntrants(texts: readonly string[], rules: Rules, answerSeconds?: number): Promise<Entrant[]> {
  return admitAll(texts, (text) => entrant(text, rules, answerSeconds));
}

/** As `readEntrants`, but it also tries each outside bot, and lists those that fail and any repeated name. */
export function admitEntrants(texts: readonly string[], conditions: Conditions): Promise<Entrant[]> {
  const { rules, rounds, firstTo, seed, answerSeconds } = conditions;
  const names = new Set<string>();
  return admitAll(texts, async (text) => {
    const bot = entrant(text, rules, answerSeconds);
    if (names.has(bot.name)) {
      throw new InputError(`The bot ${quote(bot.name)} is named twice. Give each its own name, as in NAME=BOT.`);
    }
    names.add(bot.name);
    if (isOutsider(bot)) await requireStart(bot, { rules, rounds, firstTo, random: seeded(seed) }, answerSeconds);
    return bot;
  });
}

async function admitAll(texts: readonly string[], admit: (text: string) => Entrant | Promise<Entrant>) {
  const admitted: Entrant[] = [];
  const refusals = new Set<string>();
  for (const text of texts) {
    try {
      admitted.push(await admit(text));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.add(error.message);
    }
  }
  if (refusals.size > 0) throw new InputError([...refusals].join('\n'));
  return admitted;
}
