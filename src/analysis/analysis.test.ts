import fc from 'fast-check';
import { expect, test } from 'vitest';
import solved from '../../test/fixtures/equilibria.json';
import { numbered, randomGame } from '../../test/support/games.ts';
import { builtIn, defineRules } from '../core/index.ts';
import { analyze, diagram } from './index.ts';

test.each(Object.entries(solved))('%s agrees with its exact solution', (name, { rules, equilibria, dominatedBy }) => {
  const { gestures, otherMixesPossible } = analyze(defineRules({ name, ...rules }));
  const dominated = gestures.filter((gesture) => gesture.dominatedBy.length > 0);
  expect(Object.fromEntries(dominated.map((gesture) => [gesture.name, gesture.dominatedBy]))).toEqual(dominatedBy);
  expect(otherMixesPossible).toBe(equilibria.length > 1);
  if (otherMixesPossible) return;
  for (const { name, share, fraction } of gestures) {
    const [part, whole = 1] = equilibria[0][name].split('/');
    expect(share).toBeCloseTo(part / whole, 7);
    expect([equilibria[0][name], null]).toContain(fraction);
  }
});

test('fire-water is unbalanced, in ninths and thirds', () => {
  const { balanced, gestures } = analyze(builtIn('fire-water'));
  expect(balanced).toBe(false);
  expect(gestures.map(({ fraction }) => fraction)).toEqual(['1/9', '1/9', '1/9', '1/3', '1/3']);
  expect(gestures[3]).toMatchObject({ name: 'fire', wins: 3, losses: 1, draws: 0 });
});

test('a cycle is balanced', () => {
  expect(analyze(builtIn('rps-101')).balanced).toBe(true);
});

test('no gesture gains against the mix of any game', () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 60 }), fc.nat(), fc.boolean(), (size, seed, draws) => {
      const rules = randomGame(numbered(size), seed, draws);
      const mix = analyze(rules).gestures.map(({ share }) => share);
      const gains = mix.map((_, a) => mix.reduce((sum, share, b) => sum + share * rules.payoff(a, b), 0));
      expect(Math.min(...mix)).toBeGreaterThanOrEqual(0);
      expect(mix.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
      expect(Math.max(...gains)).toBeLessThan(1e-7);
    }),
    { numRuns: 100 },
  );
});

test.each([3, 15])('names stay text in a diagram of %i gestures', (size) => {
  const svg = diagram(randomGame(['<script>&"', ...numbered(size - 1)], 1));
  expect(svg).not.toContain('<script>');
  expect(svg).toContain('&#60;script&#62;&#38;&#34;');
});
