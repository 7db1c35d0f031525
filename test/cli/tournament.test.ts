import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rpsJson, scratch } from '../support/cli.ts';

test('standings follow from the pairs', async () => {
  const svg = join(scratch(), 'table.svg');
  const { standings } = await rpsJson(`tournament always:rock always:paper cycle --rounds 30 --matches 2 --svg ${svg}`);
  expect(standings).toEqual([
    { bot: 'always:paper', return: 15, standardError: 0, exploitability: 0, aggregate: 15, forfeits: 0 },
    { bot: 'cycle', return: 0, standardError: 0, exploitability: 0, aggregate: 0, forfeits: 0 },
    { bot: 'always:rock', return: -15, standardError: 0, exploitability: 30, aggregate: -45, forfeits: 0 },
  ]);
  expect(readFileSync(svg, 'utf8')).toContain('>-30</text>');
});

test('a seed gives the same results for any number of workers', async () => {
  // A worker is handed 20 matches at a time, so each pair's are shared out in three parts.
  const run = (workers) =>
    rpsJson(`tournament random markov drift --rules well --seed 3 --matches 45 --workers ${workers}`);
  const [one, three] = [await run(1), await run(3)];
  expect(three).toEqual(one);
  expect(one.pairs[0].standardError).toBeGreaterThan(0);
});
