import { defineRules, seeded } from '../../src/core/index.ts';

/** A game with random winners; with `draws`, about a third of its pairs tie. */
export function randomGame(names, seed, draws = false) {
  const random = seeded(seed);
  const beats = new Map(names.map((name) => [name, []]));
  const ties = [];
  for (const [at, a] of names.entries()) {
    for (const b of names.slice(0, at)) {
      const roll = random.int(draws ? 3 : 2);
      if (roll === 2) ties.push([a, b]);
      else beats.get(roll ? a : b).push(roll ? b : a);
    }
  }
  return defineRules({ name: 'random', gestures: names, beats: Object.fromEntries(beats), draws: ties });
}

export const numbered = (length) => Array.from({ length }, (_, at) => `g${at}`);

export const winners = (rules) => rules.wins.map(({ winner, loser }) => `${winner}>${loser}`).sort();
