import { describeUnknown, InputError, tidy } from '../core/names.ts';
import { champion } from './champion/champion.ts';
import { beatLast } from './strategies/beat-last.ts';
import { biased } from './strategies/biased.ts';
import { copy } from './strategies/copy.ts';
import { cycle } from './strategies/cycle.ts';
import { deBruijn } from './strategies/de-bruijn.ts';
import { drift } from './strategies/drift.ts';
import { equilibrium } from './strategies/equilibrium.ts';
import { frequency } from './strategies/frequency.ts';
import { deepGuess, quickGuess, secondGuess } from './strategies/guessers.ts';
import { history } from './strategies/history.ts';
import { level } from './strategies/level.ts';
import { markov } from './strategies/markov.ts';
import { neverRepeat } from './strategies/never-repeat.ts';
import { random } from './strategies/random.ts';
import { winStay } from './strategies/win-stay.ts';
import type { Strategy } from './strategy.ts';

export const ROSTER: readonly Strategy[] = [
  random,
  equilibrium,
  biased,
  cycle,
  deBruijn,
  neverRepeat,
  level,
  copy,
  beatLast,
  winStay,
  drift,
  frequency,
  markov,
  history,
  secondGuess,
  quickGuess,
  deepGuess,
  champion,
];

/** A roster bot by name. Throws an `InputError` that suggests the nearest one. */
export function strategy(name: string): Strategy {
  const found = ROSTER.find((bot) => bot.name === tidy(name));
  if (!found)
    throw new InputError(
      describeUnknown(
        'bot',
        name,
        ROSTER.map((bot) => bot.name),
      ),
    );
  return found;
}
