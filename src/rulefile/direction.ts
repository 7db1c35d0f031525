// Decides whether a file that does not say which way it reads may load.
import { HANDS, partsOf } from '../core/aliases.ts';
import type { Draft } from '../core/draft.ts';
import { keyOf, tidy } from '../core/names.ts';
import type { Rules } from '../core/rules.ts';
import { refusal } from './text.ts';

/** What a reader returns when no word of the format says who wins. */
export interface Doubt {
  line?: number;
  /** Why the file is ambiguous. A plain grid has no such reason, because grids read by rows. */
  reason?: string;
  /** The edit, in the file's own syntax, that confirms the way in which it was read. */
  edit: string;
}

const CLASSIC_NAMES = [
  ['rock', 'paper', 'scissors'],
  ['✊', '✋', '✌️'],
];
const SINGULAR_OR_PLURAL = [/^ROCKS?$/, /^PAPERS?$/, /^SCISSORS?$/];

export function checkDirection(rules: Rules, draft: Draft, { line, reason, edit }: Doubt): void {
  const firstWin = draft.claims.find(({ verb }) => verb !== null);
  if (!firstWin || hasClassicPairs(rules, 1)) return;
  const problem = hasClassicPairs(rules, -1) ? 'rock, paper and scissors come out backwards' : reason;
  if (!problem) return;
  const [winner, loser] = [tidy(firstWin.first.text), tidy(firstWin.second.text)];
  const otherwise = `If ${loser} beats ${winner}, swap the winners and losers as well`;
  const advice = `If ${winner} beats ${loser}, ${edit.replaceAll('\t', ' ')}. ${otherwise}`;
  throw refusal(draft.source, `${problem}. ${advice}`, line);
}

/** Whether the three classic gestures are there, and each scores `payoff` against the one that it should beat. */
function hasClassicPairs(rules: Rules, payoff: 1 | -1): boolean {
  const exact = CLASSIC_NAMES.map((names) => names.map((name) => rules.find(name)));
  return [...exact, findLoosely(rules)].some(([rock, paper, scissors]) => {
    if (rock === undefined || paper === undefined || scissors === undefined) return false;
    const scores = [rules.payoff(rock, scissors), rules.payoff(scissors, paper), rules.payoff(paper, rock)];
    return scores.every((score) => score === payoff);
  });
}

/** The positions of rock, paper and scissors, each by its word or, failing that, by any of its emoji. */
function findLoosely(rules: Rules): (number | undefined)[] {
  const parts = rules.gestures.map((name) => partsOf(keyOf(name)));
  return SINGULAR_OR_PLURAL.map((word, at) => {
    const byWord = parts.findIndex(({ words }) => word.test(words));
    const byEmoji = HANDS[at].map((emoji) => parts.findIndex(({ pictures }) => pictures.includes(emoji)));
    return rules.find(CLASSIC_NAMES[0][at]) ?? [byWord, ...byEmoji].find((position) => position >= 0);
  });
}
