import type { Setting } from '../bots/strategy.ts';
import { InputError, quote } from '../core/names.ts';
import type { Outsider } from './entrant.ts';
import { Program } from './program.ts';

/** Some faults show only once a bot has been told a round, or has answered more than once. */
const TRIAL_ROUNDS = 3;
/** The end of a crash report is the part that says what went wrong. */
const KEPT_CHARACTERS = 1000;

/** Plays the first few rounds of a match against a bot, and throws an `InputError` if it fails in any. */
export async function requireStart(bot: Outsider, setting: Setting, answerSeconds?: number): Promise<void> {
  let said = '';
  const write = (text: string) => {
    said = (said + text).slice(-KEPT_CHARACTERS);
  };
  const program = new Program(bot, setting, answerSeconds, { write });
  const fault = await firstFault(program, setting);
  await program.close();
  if (fault)
    throw new InputError(`The bot ${quote(bot.name)} ${fault.replace(/[.?]?$/, (end) => end || '.')} ${said}`.trim());
}

async function firstFault(program: Program, { rules, rounds, firstTo }: Setting): Promise<string | undefined> {
  let lastRound = Math.min(rounds, TRIAL_ROUNDS);
  for (let round = 1; round <= lastRound; round++) {
    try {
      const mine = await program.choose();
      // Only a whole match tells a program that answers early from one that prints too many lines.
      if (program.isAhead && !firstTo) lastRound = rounds;
      // A bot may leave once somebody has enough wins, so in such a match every round is drawn.
      program.observe(mine, firstTo ? mine : (round - 1) % rules.gestures.length);
    } catch (error) {
      const when = round === 1 ? 'cannot start' : `failed in round ${round} of a trial match`;
      return `${when}: ${(error as Error).message}`;
    }
  }
  return undefined;
}
