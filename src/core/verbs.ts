// How a verb becomes the reason for a win, and how to get from a reason back to a verb.
import { capitalize, isPrintable, keyOf } from './names.ts';

export const MAX_VERB = 100;

export const withNames = (verb: string, winner: string, loser: string): string =>
  verb.replace(/\$winner|\$loser/g, (place) => (place === '$winner' ? winner : loser));

export function reasonFrom(verb: string, winner: string, loser: string): string {
  const sentence = verb.includes('$winner') ? verb : `$winner ${verb}${verb.includes('$loser') ? '' : ' $loser'}`;
  return capitalize(withNames(sentence, winner, loser));
}

/** A verb that a rule file could hold and that gives exactly this reason, if one can be found. */
export function verbFrom(reason: string, winner: string, loser: string): string | undefined {
  const fits = (verb: string) => isAllowed(verb) && reasonFrom(verb, winner, loser) === reason;
  const betweenNames = reason.slice(`${capitalize(winner)} `.length, -` ${loser}`.length);
  if (fits(betweenNames)) return betweenNames;
  const sentence = withPlaces(reason, winner, loser);
  const afterWinner = sentence.replace(/^\$winner /, '');
  return [afterWinner, sentence].find(fits);
}

const isAllowed = (verb: string): boolean =>
  keyOf(verb) !== '' && verb === verb.trim() && isPrintable(verb) && [...verb].length <= MAX_VERB;

/** The reason with `$winner` and `$loser` where the names were. */
function withPlaces(reason: string, winner: string, loser: string): string {
  const places = new Map([
    [capitalize(loser), '$loser'],
    [capitalize(winner), '$winner'],
    [loser, '$loser'],
    [winner, '$winner'],
  ]);
  // Only a reason's first letter is made a capital, so a capitalised name anywhere else is the verb's own text.
  const opening = [winner, loser].map((name) => `^${literal(capitalize(name))}`);
  const anywhere = [winner, loser].map(literal);
  // The longer name is tried first, so that "fire" is not found inside "fire ant".
  const patterns = [...opening, ...anywhere].sort((a, b) => b.length - a.length);
  const names = new RegExp(`(?<![A-Za-z])(?:${patterns.join('|')})(?![A-Za-z])`, 'g');
  return reason.replace(names, (name) => places.get(name) ?? name);
}

const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
