import { expect, test } from 'vitest';
import { builtIn, defineRules, seeded } from '../core/index.ts';
import { Rules } from '../core/rules.ts';
import { isBalanced } from './equilibrium.ts';
import { rebalance } from './rebalance.ts';

const pairsOf = (size) => Array.from({ length: size }, (_, b) => Array.from({ length: b }, (_, a) => [a, b])).flat();

/** `results` has 1, -1 or 0 for each pair, as its first gesture sees it. */
function gameOf(size, results) {
  const wins = pairsOf(size).flatMap(([a, b], at) => {
    const [winner, loser] = results[at] > 0 ? [a, b] : [b, a];
    return results[at] === 0 ? [] : [{ winner: `${winner}`, loser: `${loser}`, verb: 'beats' }];
  });
  return new Rules(
    'game',
    Array.from({ length: size }, (_, at) => `${at}`),
    wins,
  );
}

function* allResults(pairs) {
  if (pairs === 0) return yield [];
  for (const rest of allResults(pairs - 1)) for (const result of [1, -1, 0]) yield [...rest, result];
}

function isEven(size, results) {
  const nets = Array(size).fill(0);
  for (const [at, [a, b]] of pairsOf(size).entries()) {
    nets[a] += results[at];
    nets[b] -= results[at];
  }
  return nets.every((net) => net === 0);
}

/** The game with these changes, each of which must turn a decided pair round. */
function withTurned(rules, turned) {
  const isTurned = (win) => turned.some(({ winner, loser }) => winner === win.loser && loser === win.winner);
  const wins = rules.wins.map((win) => (isTurned(win) ? { ...win, winner: win.loser, loser: win.winner } : win));
  return rules.wins.filter(isTurned).length === turned.length && new Rules(rules.name, rules.gestures, wins);
}

test.each([2, 3, 4, 5])('every game of %i gestures gets as few changes as a search of all games finds', (size) => {
  const games = [...allResults(pairsOf(size).length)];
  const drawsOf = (results) => results.map(Math.abs).join('');
  const balancedByDraws = new Map();
  for (const results of games.filter((results) => isEven(size, results))) {
    balancedByDraws.set(drawsOf(results), [...(balancedByDraws.get(drawsOf(results)) ?? []), results]);
  }
  const wrong = games.filter((results) => {
    const distanceTo = (other) => other.filter((result, at) => result !== results[at]).length;
    const fewest = Math.min(...(balancedByDraws.get(drawsOf(results)) ?? []).map(distanceTo));
    const rules = gameOf(size, results);
    const turned = rebalance(rules);
    return turned ? turned.length !== fewest || !isBalanced(withTurned(rules, turned)) : fewest !== Infinity;
  });
  expect(wrong).toEqual([]);
});

test('a ladder of 25 needs as many changes as its upper half has spare wins', () => {
  const ladder = gameOf(25, Array(300).fill(1));
  const turned = rebalance(ladder);
  expect([turned.length, isBalanced(withTurned(ladder, turned))]).toEqual([(12 * 13) / 2, true]);
});

test('random games of 15 come out balanced', () => {
  const random = seeded(1);
  for (let games = 0; games < 20; games++) {
    const rules = gameOf(
      15,
      Array.from({ length: 105 }, () => 2 * random.int(2) - 1),
    );
    expect(isBalanced(withTurned(rules, rebalance(rules)))).toBe(true);
  }
});

test('past 25 gestures there is an answer only for a game that is already balanced', () => {
  expect([rebalance(builtIn('rps-101')), rebalance(gameOf(27, Array(351).fill(1)))]).toEqual([[], null]);
  expect(rebalance(defineRules({ name: 'ladder', beats: { a: ['b', 'c'], b: ['c'] } }))).toEqual([
    { winner: 'c', loser: 'a' },
  ]);
});
