// contest.test.ts shows that a match which a sandbox has lost is played again, and that only the culprit forfeits.
import { expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../../dist/arena/sandbox/sandbox.js';
import { portable } from '../../dist/arena/series.js';
import { builtIn } from '../../dist/core/index.js';
import { file } from '../support/cli.ts';

/** Three rounds of a module that chooses in this way, against rock. */
function matchOf(choose, answerSeconds) {
  const module = file('bot.mjs', `export default { create: () => ({ choose() { ${choose} } }) };`);
  const bots = [module, 'always:rock'].map((text) => ({ name: text, text }));
  const fixture = { bots, pair: 0, match: 0, rounds: 3, seed: 1, answerSeconds, isRecorded: false };
  return { rules: portable(builtIn('classic')), fixture, modules: [module, null], checkedAt: Date.now() };
}

test.each([
  ['loops', 'for (;;) {}'],
  ['loops through promises', 'return (async () => { for (;;) await null; })()'],
])('a sandbox in which a module %s is given up, and the next match gets a new one', async (_, mischief) => {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  expect(await sandbox.play(matchOf(mischief, 0.3))).toEqual({ type: 'lost' });
  expect(await sandbox.play(matchOf('return 1', 60))).toMatchObject({ type: 'played', outcome: { net: 3 } });
});
