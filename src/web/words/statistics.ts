// Sentences about a player's statistics. Each says which matches or rounds its numbers come from.
import type { Stats } from '../../client/index.ts';

/** The server's figures come from this many matches and rounds at most. */
export const MOST_MATCHES = 100;
const MOST_ROUNDS = 1000;

const counted = (count: number, one: string, several: string) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : several}`;

export const recordOf = ({ wins, losses, draws }: Stats['people']): string =>
  `${wins} won, ${losses} lost, ${draws} drawn`;

export const coverageOf = ({ matches }: Stats): string =>
  matches < MOST_MATCHES ? `your ${counted(matches, 'match', 'matches')} so far` : `your last ${matches} matches`;

export function streakOf({ streak }: Stats): string {
  const length = Math.abs(streak);
  if (length === 0) return 'none';
  const [one, several] = streak > 0 ? ['win', 'wins in a row'] : ['loss', 'losses in a row'];
  return `${counted(length, one, several)}${length >= MOST_MATCHES ? ', or more' : ''}`;
}

export const roundsIn = (gestures: Stats['gestures']): number => gestures.reduce((sum, { played }) => sum + played, 0);

export const roundsOf = (rules: string, gestures: Stats['gestures']): string =>
  `${counted(roundsIn(gestures), 'round', 'rounds')} of ${rules}`;

export function chartCoverageOf({ gestures }: Stats): string {
  const rounds = roundsIn(gestures);
  const which = rounds < MOST_ROUNDS ? 'the' : 'the newest';
  return `What you played in ${which} ${counted(rounds, 'round', 'rounds')} of those matches. Green is won.`;
}

/** It is said under the chart of the one rule set that it is about. */
export function habitOf({ habit, habitRules, gestures }: Stats): string {
  if (habit) return `Your clearest habit: ${habit}. That is in ${habitRules}.`;
  const own = gestures.filter(({ rules }) => rules === habitRules);
  return `In your ${roundsOf(habitRules ?? '', own)}, no habit stands out from chance.`;
}
