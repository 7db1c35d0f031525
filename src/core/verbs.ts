// How a verb becomes the reason for a win, and how to get from a reason back to a verb.
import { capitalize, isPrintable, keyOf } from './names.ts';

export const MAX_VERB = 100;

export const withNames = (verb: string, winner: string, loser: string): string =>
  verb.replace(/\$winner|\$loser/g, (place) => (place === '$winner' ? winner : loser));

export function reasonFrom(verb: string, winner: string, loser: string): string {
  const sentence = verb.includes('$winner') ? verb : `$winner ${verb}${verb.includes('$loser') ? '' : ' $loser'}`;
  return capitalize(withNames(sentence, winner, loser));
}

/** A letter of a script that puts spaces between its words, or a digit. */
const IN_WORD = /[\p{Lu}\p{Ll}\p{M}\d]/u;

/**
 * A verb that starts with the winner's name and holds the loser's is the whole sentence, so it gets `$winner` for that
 * name. It is done when rules are checked and not when a reason is made, so that stored rules keep their reasons.
 */
export function markWholeSentence(verb: string, winner: string, loser: string): string {
  const written = verb.normalize('NFC');
  if (written.includes('$winner') || keyOf(written.slice(0, winner.length)) !== keyOf(winner)) return verb;
  const rest = written.slice(winner.length);
  const startsLongerWord = IN_WORD.test(winner.slice(-1)) && IN_WORD.test(rest.slice(0, 1));
  const holdsLoser = rest.includes('$loser') || keyOf(rest).includes(keyOf(loser));
  return holdsLoser && !startsLongerWord ? `$winner${rest}` : verb;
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
