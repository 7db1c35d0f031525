import { expect, test } from 'vitest';
import { builtIn, defineRules, judge } from './index.ts';

const ring = (cycle, emoji) => defineRules({ name: 'ring', cycle, eachBeats: 'next', emoji });
const found = (rules, typed) => typed.map((text) => rules.gestures[rules.find(text)]);

test.each([
  ['rock', ['👊', '👊🏾', '🪨', '✊ Rock', 'rock🪨']],
  ['paper', ['🖐', '🖐️', '🖐🏻', '🖐️🏻', '🤚🏿', '📄']],
  ['scissors', ['✂', '✂️', '✂\ufe0e']],
  [undefined, ['✊ paper', '🔥 rock', '✊✋', '👍', '', 'scissor']],
])('in classic, %s is played by %j', (gesture, typed) => {
  expect(found(builtIn('classic'), typed)).toEqual(typed.map(() => gesture));
});

test('a round is judged by other emoji for the same hands', () => {
  expect(judge('🪨', '✂️')).toEqual({ outcome: 'win', reason: 'Rock crushes scissors' });
});

test("a rule set's own meaning for an emoji comes first", () => {
  const rules = ring(['fist', 'punch', '🪨', '✋', '📄 form'], { fist: '✊', punch: '👊' });
  expect(found(rules, ['👊🏽', '🪨', '📄', '🤚', '✂️'])).toEqual(['punch', '🪨', '📄 form', '✋', undefined]);
});

test.each(['🪨 rock', 'rock 🪨', '🪨rock', '🪨 rock 🪨', 'rock (🪨)', 'rock（🪨）', '🪨 - rock'])(
  '%s is played by either part',
  (name) => {
    expect(found(ring([name, 'b', 'c']), ['Rock', '🪨', 'rock 🪨'])).toEqual([name, name, name]);
  },
);

test('an emoji of several code points is one part', () => {
  const names = ['🧙‍♀️ witch', '🇫🇷 france', '1️⃣ one'];
  expect(found(ring(names), ['🧙🏽‍♀️', '🇫🇷', '1️⃣', 'witch', 'france', 'one'])).toEqual([...names, ...names]);
});

test('a part that two names share plays neither, and a whole name comes before a part', () => {
  const rules = ring(['🔥 fire', '🔥 lava', 'fire', '🔴 ball', '🔵 ball']);
  expect(found(rules, ['🔥', 'ball', 'FIRE', 'lava'])).toEqual([undefined, undefined, 'fire', '🔥 lava']);
});
