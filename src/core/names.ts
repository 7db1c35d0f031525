import { distance } from 'fastest-levenshtein';
import { lowerCase, upperCase } from './letter-case.ts';
import { INVISIBLES, SKIN_TONES, TAKES_SKIN_TONE } from './unicode.ts';

/** A fault in what someone typed or wrote, as opposed to a bug. Its message is fit to show them. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Characters that could move a terminal's cursor, reorder the text around them, or fail to encode. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

export const isPrintable = (text: string): boolean => text.search(UNPRINTABLE) < 0;

export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Someone's text, made safe and short enough to put in a message. */
export const quote = (text: string): string => `"${printable(text.length > 60 ? `${text.slice(0, 60)}…` : text)}"`;

const INVISIBLE = new RegExp(`[${INVISIBLES}]`, 'gu');
const SKIN_TONE = new RegExp(`(?<=[${TAKES_SKIN_TONE}]\ufe0f?)[${SKIN_TONES}]`, 'gu');

/** A name as it is given back. */
export const tidy = (name: string): string => lowerCase(name.trim().replace(/\p{Zs}+/gu, ' ')).normalize('NFC');

/**
 * A name without its case and its invisible characters. Only in upper case do "straße" and "STRASSE",
 * or "kağıt" and "KAĞIT", meet.
 */
export const spellingOf = (name: string): string =>
  upperCase(tidy(name.replace(INVISIBLE, '')))
    .replaceAll('I\u0307', 'I')
    .normalize('NFC');

/** A name as it is compared: also without skin tones, and in ordinary width. NFKC throughout would also merge x² with x2. */
export const keyOf = (name: string): string =>
  /^[!-~]*$/.test(name)
    ? name.toUpperCase()
    : spellingOf(name.replace(SKIN_TONE, '').replace(/[\uff00-\uffef]+/g, (wide) => wide.normalize('NFKC')));

export const capitalize = (text: string): string => text.replace(/^./u, upperCase);

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>, mostEdits = 3): string | undefined {
  const typed = tidy(name.slice(0, 200));
  let best: string | undefined;
  let least = Math.min(mostEdits, Math.floor(typed.length / 2)) + 1;
  for (const candidate of candidates) {
    const edits = distance(typed, tidy(candidate));
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** Says that a name is unknown, and what might be meant. */
export function describeUnknown(kind: string, name: string, known: readonly string[]): string {
  const meant = nearest(name, known);
  if (known.length === 0) return `Unknown ${kind} ${quote(name)}.`;
  const choices = known.slice(0, 20).join(', ') + (known.length > 20 ? `, and ${known.length - 20} more` : '');
  return `Unknown ${kind} ${quote(name)}. ${meant ? `Did you mean "${meant}"?` : `Choose from: ${choices}.`}`;
}
