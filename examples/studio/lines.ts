// How the bot words rounds and results.
import type { Match, Round } from 'throwdown/client';

/** A group's round. `match` may be a later view, since each seat keeps the round in which it became safe. */
export function roundLine({ seats }: Match, { round, gestures, reason }: Round): string {
  const moves = seats.flatMap(({ name }, at) => (gestures[at] ? `${name} ${gestures[at]}` : []));
  const stillIn = seats.filter(({ out }) => out === null || out > round).map(({ name }) => name);
  return `Round ${round}: ${moves.join(', ')}. ${reason}. Still in: ${stillIn.join(', ')}.`;
}

export function resultLine({ seats, pick, result }: Match): string {
  const names = seats.map(({ name }) => name);
  const [seat, verb] = pick === 'loser' ? [result?.loser, 'loses'] : [result?.winner, 'wins'];
  return `${names.join(' v ')}: ${seat ? names[seat - 1] : 'nobody'} ${verb} by ${result?.by}.`;
}
