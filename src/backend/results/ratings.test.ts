import { expect, test } from 'vitest';
import { seeded } from '../../core/index.ts';
import { rated, UNRATED } from './ratings.ts';

test('two equal players stay on the scale through a million matches', () => {
  const random = seeded(1);
  let [a, b, furthest] = [UNRATED, UNRATED, 0];
  for (let match = 0; match < 1_000_000; match++) {
    const score = random.int(2);
    [a, b] = [rated(a, b, score), rated(b, a, 1 - score)];
    furthest = Math.max(furthest, Math.abs(a.rating - b.rating));
  }
  expect(furthest).toBeLessThan(1000);
});
