import { expect, test } from 'vitest';
import { simulate } from '../../dist/arena/index.js';
import { summarise } from '../../dist/arena/standings.js';
import { ROSTER, strategy } from '../../dist/bots/index.js';
import { builtIn } from '../../dist/core/index.js';

// docs/benchmarks.md has the same at 200 matches a pair.
const MATCHES = 12;
const UNPREDICTABLE = ['random', 'equilibrium', 'second-guess', 'champion'];

test.each(['classic', 'fire-water', 'well', 'rps-15'])(
  'on %s nobody is ahead of the champion, and the predictable are well behind',
  async (name) => {
    for (const opponent of ROSTER) {
      const nets = [];
      for (let seed = 0; seed < MATCHES; seed++) {
        const { wins } = await simulate({
          rules: builtIn(name),
          bots: [strategy('champion'), opponent],
          rounds: 1000,
          seed,
        });
        nets.push(wins[0] - wins[1]);
      }
      const { mean, standardError } = summarise(nets);
      // Among fifteen gestures, ruling out one is too slight an edge to show in so few matches.
      const slight = UNPREDICTABLE.includes(opponent.name) || (name === 'rps-15' && opponent.name === 'never-repeat');
      expect(mean, opponent.name).toBeGreaterThan((slight ? -3 : 3) * standardError);
    }
  },
);
