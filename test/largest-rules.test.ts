// This reads megabytes of text, which takes too long for the quick tests beside the reader.
import { expect, test } from 'vitest';
import { readPublished } from '../dist/rulefile/read.js';
import { numbered, randomGame } from './support/games.ts';

test('published JSON holds the largest game, with long names', () => {
  const names = numbered(255).map((name) => name.padEnd(48, 'x'));
  const rules = randomGame(names, 1, true);
  expect(readPublished(JSON.stringify(rules), 'random').payoffs).toEqual(rules.payoffs);
});
