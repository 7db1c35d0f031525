// How the bot words rounds and results.
import type { Match, Round } from 'throwdown/client';

/** A group's round. `match` may be a later view, since each seat keeps the round in which it became safe. */
export function roundLine({ seats }: Match, { round, gestures, reason }: Round): string {
  const moves = seats.flatMap(({ name }, at) => (gestures[at] ? `${name} ${gestures[at]}` : []));
  const stillIn = seats.filter(({ out }) => out === null || out > round).map(({ name }) => name);
  return `Round ${round}: ${moves.join(', ')}. ${reason}. Still in: ${stillIn.join(', ')}.`;
}

export function duelLine({ seats, result }: Match, { round, gestures, reason }: Round): string {
  const moves = seats.map(({ name }, at) => `${name} ${gestures[at]}`);
  const again = result ? '' : ` Move again, ${seats.map(({ name }) => name).join(' and ')}.`;
  return `Round ${round}: ${moves.join(', ')}. ${reason}.${again}`;
}

interface Game {
  match: Match;
  label: string;
}

/** Gives each of a player's matches a word: the opponent's name or "coffee", with a number if that is not enough. */
export function labelled(matches: Match[]): Game[] {
  const words = matches.map(({ pick, seats, you }) => (pick ? 'coffee' : `${seats[you?.seat === 1 ? 1 : 0].name}`));
  return matches.map((match, at) => {
    const earlier = words.slice(0, at).filter((word) => word === words[at]).length;
    return { match, label: earlier === 0 ? words[at] : `${words[at]}#${earlier + 1}` };
  });
}

export function whichLine(person: string, gesture: string, games: Game[]): string {
  return `Which game, ${person}? Say ${games.map(({ label }) => `"${person} ${gesture} ${label}"`).join(' or ')}.`;
}

export function resultLine({ seats, pick, result }: Match): string {
  const names = seats.map(({ name }) => name);
  const [seat, verb] = pick === 'loser' ? [result?.loser, 'loses'] : [result?.winner, 'wins'];
  return `${names.join(' v ')}: ${seat ? names[seat - 1] : 'nobody'} ${verb} by ${result?.by}.`;
}
