// Reads a rule set in the form that a server gives it. This does not go through `checkRules`, because a server can
// hold an older match whose gestures differ only in skin tone or width, and a new rule set may not have those.
import { checkText, MAX_NAME } from './check.ts';
import { checkServedDisplay } from './check-display.ts';
import type { Display } from './display.ts';
import { MAX_GESTURES, TOO_FEW, tooMany } from './draft.ts';
import { type Fault, listFaults, RulesError, stringFaults } from './faults.ts';
import { isPrintable, quote, spellingOf, tidy } from './names.ts';
import { Rules, type Win } from './rules.ts';
import { isObject, mustBe } from './values.ts';
import { verbFrom } from './verbs.ts';

/** A rule set as a server gives it. Any pair that is not in `wins` is a draw. */
export interface ServedRules extends Partial<Display> {
  name: string;
  gestures: readonly string[];
  wins: readonly ServedWin[];
}

interface ServedWin {
  winner: string;
  loser: string;
  reason: string;
}

/** Rules that judge as the server does. Throws a `RulesError` that lists the faults. */
export function servedRules(served: ServedRules): Rules {
  const { name, gestures, wins } = served;
  const misshapen = [...listFaults('gestures', gestures, stringFaults), ...listFaults('wins', wins, winFaults)];
  if (misshapen.length > 0) throw new RulesError(name, misshapen);
  if (gestures.length > MAX_GESTURES) throw new RulesError(name, [tooMany()]);

  const faults: Fault[] = [];
  checkText({ text: name }, 'name', MAX_NAME, faults);
  const bySpelling = readGestures(gestures, faults);
  const checkedWins = readWins(wins, bySpelling, faults);
  const names = [...bySpelling.values()];
  const display = checkServedDisplay(served, names, faults);
  if (faults.length > 0) throw new RulesError(name, faults);
  return new Rules(tidy(name), names, checkedWins, display);
}

function winFaults(path: string, win: ServedWin): Fault[] {
  if (!isObject(win)) return [{ message: mustBe(path, 'an object', win) }];
  return (['winner', 'loser', 'reason'] as const).flatMap((key) => stringFaults(`${path}.${key}`, win[key]));
}

/** The gestures' names in order, each under its spelling. */
function readGestures(gestures: readonly string[], faults: Fault[]): Map<string, string> {
  if (gestures.length < 2) faults.push({ message: TOO_FEW });
  const bySpelling = new Map<string, string>();
  for (const text of gestures) {
    checkText({ text }, 'name', MAX_NAME, faults);
    if (bySpelling.has(spellingOf(text))) faults.push({ message: `${quote(tidy(text))} is repeated` });
    bySpelling.set(spellingOf(text), tidy(text));
  }
  return bySpelling;
}

function readWins(served: readonly ServedWin[], bySpelling: Map<string, string>, faults: Fault[]): Win[] {
  const gestureOf = (text: string) => {
    const gesture = bySpelling.get(spellingOf(text));
    if (gesture === undefined) faults.push({ message: `${quote(text)} is in "wins" but not in "gestures"` });
    return gesture;
  };
  const report = (message: string) => faults.push({ message });
  const pairOf = (winner: string, loser: string) => `${winner}\n${loser}`;

  const wins = new Map<string, Win>();
  for (const { reason, ...names } of served) {
    const [winner, loser] = [gestureOf(names.winner), gestureOf(names.loser)];
    if (winner === undefined || loser === undefined) continue;
    if (winner === loser) report(`${winner} cannot beat itself`);
    else if (wins.has(pairOf(loser, winner))) report(`${loser} and ${winner} each beat the other`);
    else if (wins.has(pairOf(winner, loser))) report(`the win of ${winner} over ${loser} is repeated`);
    if (reason.trim() === '') report(`the reason why ${winner} beats ${loser} is empty`);
    else if (!isPrintable(reason)) report(`the reason ${quote(reason)} has a control character`);
    wins.set(pairOf(winner, loser), winOf(winner, loser, reason));
  }
  return [...wins.values()];
}

/** A verb is preferred to a fixed reason, because only verbs pass through `toJSON` and `extends`. */
function winOf(winner: string, loser: string, reason: string): Win {
  const verb = verbFrom(reason, winner, loser);
  return verb === undefined ? { winner, loser, verb: 'beats', reason } : { winner, loser, verb };
}
