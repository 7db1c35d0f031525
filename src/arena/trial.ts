import type { Setting } from '../bots/strategy.ts';
import { InputError, quote } from '../core/names.ts';
import type { Outsider } from './entrant.ts';
import { Death, Program } from './program.ts';

/** The end of a crash report is the part that says what went wrong. */
const KEPT_CHARACTERS = 1000;

/** Asks a program for one gesture, and throws an `InputError` if it dies first. Other faults are a match's to judge. */
export async function requireStart(bot: Outsider, setting: Setting, answerSeconds?: number): Promise<void> {
  let said = '';
  const program = new Program(bot, setting, answerSeconds, (text) => {
    said = (said + text).slice(-KEPT_CHARACTERS);
  });
  const outcome = await program.choose().catch((error) => error);
  await program.close();
  if (outcome instanceof Death) {
    throw new InputError(`The bot ${quote(bot.name)} cannot start: ${outcome.message}. ${said}`.trim());
  }
}
