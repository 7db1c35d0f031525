import { solve } from 'yalps';
import type { Rules } from '../core/rules.ts';

export const TOLERANCE = 1e-7;

const solved = new WeakMap<Rules, readonly number[]>();

/** What each gesture earns a round against a mix. */
export const gainsAgainst = (rules: Rules, mix: readonly number[]): number[] =>
  rules.gestures.map((_, a) => mix.reduce((sum, share, b) => sum + share * rules.payoff(a, b), 0));

/** Whether playing every gesture equally often is optimal. */
export const isBalanced = (rules: Rules): boolean =>
  rules.gestures.every((_, a) => rules.against(a, 1).length === rules.against(a, -1).length);

/** An optimal mix, one share for each gesture, verified: no gesture gains against it. */
export function equilibrium(rules: Rules): readonly number[] {
  const known = solved.get(rules);
  if (known) return known;
  for (const weights of candidates(rules)) {
    const total = weights.reduce((sum, weight) => sum + weight);
    const mix = weights.map((weight) => weight / total);
    if (gainsAgainst(rules, mix).every((gain) => gain < TOLERANCE)) {
      solved.set(rules, mix);
      return mix;
    }
  }
  throw new Error(`No equilibrium of ${rules.name} passed verification.`);
}

/** Takes the word of another thread for what `equilibrium` gives. */
export function rememberEquilibrium(rules: Rules, mix: readonly number[]): void {
  solved.set(rules, mix);
}

function* candidates(rules: Rules): Generator<number[]> {
  const { gestures } = rules;
  yield gestures.map(() => 1);
  // Maximise Σx subject to (A + shift)x ≤ 1. The direct form, Ax ≤ 0 with Σx = 1, is so degenerate that the
  // simplex method often cycles. Any shift above 1 has the same answer, but another path to it.
  for (const shift of [2, 3, 5]) {
    const column = (b: number) => gestures.map((_, a): [number, number] => [a, rules.payoff(a, b) + shift]);
    const { variables } = solve<number, number>(
      {
        direction: 'maximize',
        objective: -1,
        constraints: gestures.map((_, a) => [a, { max: 1 }] as const),
        variables: gestures.map((_, b) => [b, [[-1, 1], ...column(b)]] as const),
      },
      { precision: 1e-11, maxPivots: 20_000 },
    );
    const weights = new Map(variables);
    yield gestures.map((_, b) => weights.get(b) ?? 0);
  }
}
