// The words in which people write a round's result.
import { keyOf } from '../core/names.ts';

export const RESULTS = 'win/lose/draw, W/L/D or 1/-1/0';

const WORDS = [
  [1, /^(w|wins?|won|victory)$/],
  [-1, /^(l|loses?|loss|lost)$/],
  [0, /^(d|t|draws?|drawn|ties?|tied)$/],
] as const;

/** Whatever is longer is refused later, for its length. */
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

/** Marks a pair as won, and says nothing of how. */
export const isFlag = (text: string): boolean => /^(|true|yes|y|x|[✓✔✅+>])$/.test(plain(text)) || numberOf(text) === 1;

const NOT_A_WIN = [
  /^(false|no|n|none|[✗✘❌<=-])$/,
  /^(loses?|loss|lost|draws?|ties?|tied|falls?|fails?|yields?|succumbs?) (to|with|against)$/,
  /^((is|are) )?(weak|weaker|weakness|vulnerable|equal)\b/,
  /^(does ?n.t|does not|cannot|can.t) (beat|win)/,
  /.\bby$/,
];

/** The verb for a win that was written as `text`, or undefined if that does not mean a win. */
export function verbOf(text: string): string | undefined {
  if (isFlag(text) || payoffOf(text) === 1) return 'beats';
  const bare = plain(splitWords(text)).replace(/^\$winner | \$loser\.?$/g, '');
  const isResult = (payoffOf(bare) ?? 1) < 1 || numberOf(text) !== undefined;
  return isResult || NOT_A_WIN.some((pattern) => pattern.test(bare)) ? undefined : text;
}

/** Whether a heading or a file's name says that what it lists are losses. */
export const namesLosses = (name: string): boolean =>
  /(^|[^a-z])(los[eist]|weak|beaten|defeated|counter|vulnerab|what.?beats)|weakness|losesto|beatenby/.test(
    plain(splitWords(name)),
  );

/** Takes apart a programmer's `losesTo` or `loses_to`. */
export const splitWords = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ');
