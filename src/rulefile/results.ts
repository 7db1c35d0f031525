// The words in which people write a round's result.
import { keyOf } from '../core/names.ts';

export const RESULTS = 'win/lose/draw, W/L/D or 1/-1/0';

const WORDS = [
  [1, /^(w|wins?|won|victory)$/],
  [-1, /^(l|loses?|loss|lost)$/],
  [0, /^(d|t|draws?|drawn|ties?|tied)$/],
] as const;
const TRUE = /^(|true|yes|y|x|[✓✔✅])$/;
const FALSE = /^(false|no|n|[✗✘❌×-])$/;

/** No result is long, so the rest of a long text need not be looked at. */
const plain = (text: string): string => keyOf(text.slice(0, 200)).toLowerCase().replace('\u2212', '-');

/** A spreadsheet that shows decimals or an exponent also saves them. */
export function numberOf(text: string): number | undefined {
  const digits = plain(text);
  return /^[+-]?\d+([.,]\d+)?(e[+-]\d+)?$/.test(digits) ? Number(digits.replace(',', '.')) : undefined;
}

/** 1 for a win, -1 for a loss, 0 for a draw, and undefined for anything that is not a result. */
export function payoffOf(text: string): number | undefined {
  const number = numberOf(text);
  if (number !== undefined) return [1, -1, 0].find((payoff) => payoff === number);
  const word = plain(text);
  return WORDS.find(([, pattern]) => pattern.test(word))?.[0];
}

export const isResult = (text: string): boolean => payoffOf(text) !== undefined;
export const isNumber = (text: string): boolean => numberOf(text) !== undefined;

/** The verb that `text` stands for, or undefined if it is a bare result or number that is not a win. */
export function verbOf(text: string): string | undefined {
  if (TRUE.test(plain(text)) || payoffOf(text) === 1) return 'beats';
  return FALSE.test(plain(text)) || isResult(text) || isNumber(text) ? undefined : text;
}
