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
export const isFlag = (text: string): boolean =>
  /^(|true|yes|y|on|ja|s[ií]|oui|да|x|[✓✔✅⭕○+>])$/.test(plain(text)) || numberOf(text) === 1;

const NOT_A_WIN = [
  /^(false|f|no|n|off|none|null|even|neutral|stalemate|[✗✘❌×<=-])$/,
  /^(loses?|loss|lost|draws?|ties?|tied|falls?|fails?|yields?|succumbs?) (to|with|against|vs)$/,
  /^(weak|weaker|weakness|vulnerable|equal|losing|loser|beaten|defeated)\b/,
  /^(does ?n.t|does not|cannot|can.t) (beat|win)/,
  /^(verliert|pierde|perde?|проигрывает)( |$)|^(負け|输|輸)/,
  /.\bby$/,
];

/** The verb for a win that was written as `text`, or undefined if that does not mean a win. */
export function verbOf(text: string): string | undefined {
  const bare = plain(splitWords(text)).replace(/^(\$winner |you )?(is |are )?|( \$loser)?[.!]*$/g, '');
  if (isFlag(text) || payoffOf(bare) === 1 || bare === 'winner') return 'beats';
  const isResult = payoffOf(bare) !== undefined || numberOf(text) !== undefined;
  return isResult || NOT_A_WIN.some((pattern) => pattern.test(bare)) ? undefined : text;
}

const LOSSES = [
  /\b(los[eis]|lost(.?to\b|$)|weak|beaten|defeated|counter|vulnerab|what.?beats|fears|predators)|.\bby$/,
  /weakness|losesto|beatenby|losses$/,
  /debilidad|faiblesse|schw(ä|ae)chen|fraqueza|debolezz|слабост|弱点/,
];

/** Whether a title or a file's name says that what it lists are losses. "Winner / loser" does not. */
export function namesLosses(name: string): boolean {
  const words = plain(splitWords(name));
  return LOSSES.some((pattern) => pattern.test(words)) && !/\bwin(s|ners?)?\b.*\blos/.test(words);
}

/** Takes apart a programmer's `losesTo` or `loses_to`. */
export const splitWords = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ');
