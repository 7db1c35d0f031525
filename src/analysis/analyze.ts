import type { Rules } from '../core/rules.ts';
import { equilibrium, gainsAgainst, isBalanced, TOLERANCE } from './equilibrium.ts';

export interface GestureReport {
  name: string;
  wins: number;
  losses: number;
  /** Draws with other gestures. */
  draws: number;
  /** How often the optimal mix plays it. */
  share: number;
  /** The share as an exact fraction, where the mix has small ones. */
  fraction: string | null;
  /** Gestures that do at least as well against everything, and better against something. */
  dominatedBy: string[];
}

export interface Analysis {
  balanced: boolean;
  /** Only with drawn pairs can there be more than one optimal mix. */
  otherMixesPossible: boolean;
  gestures: GestureReport[];
}

const LARGEST_DENOMINATOR = 1000;

export function analyze(rules: Rules): Analysis {
  const mix = equilibrium(rules);
  const exact = wholeParts(rules, mix);
  const gestures = rules.gestures.map((name, a) => ({
    name,
    wins: rules.against(a, 1).length,
    losses: rules.against(a, -1).length,
    draws: rules.against(a, 0).length,
    share: exact ? exact.parts[a] / exact.whole : mix[a],
    fraction: exact ? lowestTerms(exact.parts[a], exact.whole) : null,
    dominatedBy: rules.gestures.filter((_, b) => dominates(rules, b, a)),
  }));
  return { balanced: isBalanced(rules), otherMixesPossible: gestures.some(({ draws }) => draws > 0), gestures };
}

const dominates = (rules: Rules, a: number, b: number): boolean =>
  rules.gestures.every((_, c) => rules.payoff(a, c) >= rules.payoff(b, c)) &&
  rules.gestures.some((_, c) => rules.payoff(a, c) > rules.payoff(b, c));

/** The mix in whole numbers. These are verified again without rounding, so a fraction is never merely close. */
function wholeParts(rules: Rules, mix: readonly number[]): { parts: number[]; whole: number } | null {
  for (let whole = 1; whole <= LARGEST_DENOMINATOR; whole++) {
    const parts = mix.map((share) => Math.round(share * whole));
    const fits = parts.every((part, a) => Math.abs(part / whole - mix[a]) < TOLERANCE);
    if (fits && gainsAgainst(rules, parts).every((gain) => gain <= 0)) return { parts, whole };
  }
  return null;
}

function lowestTerms(part: number, whole: number): string {
  const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));
  const divisor = gcd(part, whole);
  return divisor === whole ? `${part / whole}` : `${part / divisor}/${whole / divisor}`;
}
