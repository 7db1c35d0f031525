import type { Setting } from '../bots/strategy.ts';
import { InputError, quote } from '../core/names.ts';
import { ANSWER_SECONDS, type Outsider } from './entrant.ts';
import { Program } from './program.ts';

/** Some faults show only once a bot has been told a round, or has answered more than once. */
const TRIAL_ROUNDS = 3;
/** Long enough for a second line to follow an answer. Every entrant waits this long, so it is short. */
const SECOND_LINE_MS = 25;
/** A program that is ahead may lag far behind its input. It gets this share of an answer's time to catch up. */
const CATCH_UP_SHARE = 0.2;
/** The end of a crash report is the part that says what went wrong. */
const KEPT_CHARACTERS = 1000;

/** Plays the first few rounds of a match against a bot, and throws an `InputError` if it fails in any. */
export async function requireStart(bot: Outsider, setting: Setting, answerSeconds = ANSWER_SECONDS): Promise<void> {
  let said = '';
  const write = (text: string) => {
    said = (said + text).slice(-KEPT_CHARACTERS);
  };
  const program = new Program(bot, setting, answerSeconds, { write });
  const fault = await firstFault(program, setting, answerSeconds);
  await program.close();
  if (fault)
    throw new InputError(`The bot ${quote(bot.name)} ${fault.replace(/[.?]?$/, (end) => end || '.')} ${said}`.trim());
}

async function firstFault(program: Program, setting: Setting, answerSeconds: number): Promise<string | undefined> {
  const { rules, rounds, firstTo } = setting;
  let round = 0;
  async function playUpTo(lastRound: number): Promise<void> {
    while (round < lastRound) {
      round++;
      const mine = await program.choose();
      // A bot may leave once somebody has enough wins, so in such a match every round is drawn.
      program.observe(mine, firstTo ? mine : (round - 1) % rules.gestures.length);
    }
  }

  try {
    await playUpTo(Math.min(rounds, TRIAL_ROUNDS));
    await program.hearOut(SECOND_LINE_MS);
    if (program.isAhead && !firstTo) {
      // Only all of its output for a whole match tells a program that answers early from one that prints too much.
      await playUpTo(rounds);
      await program.hearOut(answerSeconds * 1000 * CATCH_UP_SHARE);
    }
    return undefined;
  } catch (error) {
    const when = round === 1 ? 'cannot start' : `failed in round ${round} of a trial match`;
    return `${when}: ${(error as Error).message}`;
  }
}
