import { expect, test } from 'vitest';
import { BUILT_IN, builtIn, defineRules } from '../dist/core/index.js';
import { Rules } from '../dist/core/rules.js';
import { backend, sqlite } from './support/backend.ts';

const verdicts = (rules) => rules.gestures.flatMap((a) => rules.gestures.map((b) => rules.judge(a, b)));

test('every built-in rule set is rebuilt from what a server gives', async () => {
  const { watcher } = await backend(await sqlite());
  for (const name of BUILT_IN) {
    const rules = defineRules(await watcher.rules(name));
    expect(rules.gestures).toEqual(builtIn(name).gestures);
    expect(verdicts(rules)).toEqual(verdicts(builtIn(name)));
  }
});

const awkward = defineRules({
  name: 'awkward',
  gestures: ['wins', 'name', '__proto__', '2', '1'],
  beats: {
    wins: { name: '$loser is no match for $winner.', 1: 'blows $loser away', 2: 'All hail the $winners!' },
    name: { ['__proto__']: '$winner, $winner, $winner', 1: 'costs $1 more than' },
    2: ['1', 'name'],
  },
  draws: ['wins', '1', '2'].map((gesture) => ['__proto__', gesture]),
});

// `defineRules` refuses these names in a new rule set, but a database can hold them from an earlier release.
const tones = new Rules('tones', ['👊', '👊🏿', '✌️'], [{ winner: '👊🏿', loser: '👊', verb: 'bumps' }]);

test.each([awkward, tones])("a match's rules judge every pair of $name as its server does", async (original) => {
  const server = await backend(await sqlite(), { rules: [original] });
  const { a: client, id } = await server.pair({ rules: original.name });
  const rules = defineRules(await client.matchRules(id));
  expect(rules.name).toBe(original.name);
  expect(rules.gestures).toEqual(original.gestures);
  for (const mine of rules.gestures) {
    for (const theirs of rules.gestures) {
      expect(rules.judge(mine, theirs)).toEqual(await client.judge(mine, theirs, original.name));
    }
  }
});
