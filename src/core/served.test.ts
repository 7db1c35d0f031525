import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN, builtIn, defineRules, RulesError } from './index.ts';

const asServed = (rules) => ({
  name: rules.name,
  description: rules.description,
  gestures: rules.gestures,
  emoji: rules.emoji,
  wins: rules.wins.map(({ winner, loser }) => ({ winner, loser, reason: rules.judge(winner, loser).reason })),
});
const duel = (winner, loser, verb) => defineRules({ name: 'duel', beats: { [winner]: { [loser]: verb } } });

test.each(BUILT_IN)('%s comes back with its verbs', (name) => {
  expect(defineRules(asServed(builtIn(name))).toJSON()).toEqual(builtIn(name).toJSON());
});

test.each([
  ['dynamite', 'paper', 'blows $loser away'],
  ['a', 'b', '$loser is crushed by $winner'],
  ['fire', 'fire ant', '$loser is burnt by $winner'],
  ['сова', 'змея', '$winner хватает змею'],
  ['石', '鋏', '$winnerは$loserに勝つ'],
  ['ßeta', 'c++', 'outruns'],
  ['$loser', '$winner', '$loser bows to $winner'],
  ['w'.repeat(48), 'l'.repeat(48), `$loser, $loser, ${'x'.repeat(76)} $winner`],
])('%s over %s comes back with the verb %j', (winner, loser, verb) => {
  expect(defineRules(asServed(duel(winner, loser, verb))).wins).toEqual([{ winner, loser, verb }]);
});

test('whatever the names and the verb, the reason is the same and the result is a valid rule set', () => {
  const pieces = fc.constantFrom('$winner', '$loser', '$', '$&', 'loser', 'a', 'b', 'A', 'ß', '石', ' ', '(');
  const text = fc.string({ unit: pieces, minLength: 1, maxLength: 6 }).filter((text) => text.trim() !== '');
  fc.assert(
    fc.property(text, text, text, (winner, loser, verb) => {
      const squash = (name) => name.toUpperCase().replaceAll(' ', '');
      fc.pre(squash(winner) !== squash(loser));
      const original = duel(winner, loser, verb);
      const copy = defineRules(asServed(original));
      expect(copy.judge(loser, winner)).toEqual(original.judge(loser, winner));
      expect(defineRules(copy.toJSON()).payoffs).toEqual(original.payoffs);
    }),
    { numRuns: 300 },
  );
});

const win = { winner: 'a', loser: 'b', reason: 'A beats b' };
const served = { name: 'abc', gestures: ['c', 'b', 'a'], wins: [win] };

test.each(['nobody knows why $loser lost', 'A  b', 'A  eats  b', `A ${'v'.repeat(101)} b`])(
  'the reason %j, which no plain verb gives, is kept as it is, and its rules can still be written out',
  (reason) => {
    const rules = defineRules({ ...served, wins: [{ ...win, reason }] });
    expect(rules.judge('a', 'b')).toEqual({ outcome: 'win', reason });
    expect(defineRules(rules.toJSON()).toJSON()).toEqual(rules.toJSON());
  },
);

test('gestures that differ only in skin tone are each found by their own spelling, and by no other', () => {
  const rules = defineRules({ name: 'old', gestures: ['✊🏻', '✊🏿'], emoji: { '✊🏻': '🧨' }, wins: [] });
  expect(['✊🏻', '✊🏿', '✊🏽', '🧨'].map((gesture) => rules.find(gesture))).toEqual([0, 1, undefined, 0]);
});

test.each([
  [{ a: '♔', b: 'not one' }, { a: '♔' }],
  [{ a: '♔', b: '\u001b[2J' }, { a: '♔' }],
  [{ a: '♔', b: '♔' }, { a: '♔' }],
  [{ a: '♔', b: 3, d: '🧨' }, { a: '♔' }],
  [['♔'], {}],
])('of the served emoji %j, those that cannot be used are left out', (emoji, kept) => {
  const rules = defineRules({ ...served, emoji });
  expect(rules.emoji).toEqual(kept);
  expect(rules.judge('a', 'b').outcome).toBe('win');
});

test("other keys are ignored, even those that are a rule file's", () => {
  const extra = { beats: { b: ['a'] }, extends: 'classic', draws: 2, wins: [{ ...win, verb: 'eats' }] };
  expect(defineRules({ ...served, ...extra }).toJSON()).toEqual(defineRules(served).toJSON());
});

test('with no wins, every pair draws', () => {
  expect(defineRules({ ...served, wins: [] }).toJSON().draws).toHaveLength(3);
});

test.each([
  ['a rule set must be plain data, but it is null', null],
  ['a rule set must be plain data, but it is a promise', Promise.resolve(served)],
  ['name must be a string, but it is missing', { ...served, name: undefined }],
  ['a name is empty', { ...served, name: ' ' }],
  ['gestures must be a list, but it is missing', { ...served, gestures: undefined }],
  ['gestures must be a list, but it is 3', { name: 'abc', gestures: 3 }],
  ['gestures[2] must be a string, but it is 3', { ...served, gestures: ['a', 'b', 3] }],
  ['at least 2 gestures', { ...served, gestures: ['a'], wins: [] }],
  ['too many gestures', { ...served, gestures: Array.from({ length: 256 }, (_, at) => `g${at}`) }],
  ['"a" is repeated', { ...served, gestures: ['a', 'b', 'A'] }],
  ['the name "\\u001b" has a control character', { ...served, gestures: ['a', 'b', '\u001b'] }],
  ['the description has a control character', { ...served, description: '\u001b[2J' }],
  ['is not decided', { name: 'abc', gestures: ['a', 'b'] }],
  ['wins must be a list, but it is null', { ...served, wins: null }],
  ['wins[1] must be an object, but it is null', { ...served, wins: [win, null] }],
  ['wins[0].reason must be a string, but it is missing', { ...served, wins: [{ winner: 'a', loser: 'b' }] }],
  ['"d" is in "wins" but not in "gestures"', { ...served, wins: [{ ...win, loser: 'd' }] }],
  ['a cannot beat itself', { ...served, wins: [{ ...win, loser: 'a' }] }],
  ['a and b each beat the other', { ...served, wins: [win, { ...win, winner: 'b', loser: 'a' }] }],
  ['the win of a over b is repeated', { ...served, wins: [win, win] }],
  ['the reason why a beats b is empty', { ...served, wins: [{ ...win, reason: '' }] }],
  ['the reason "\\u001b[2J" has a control character', { ...served, wins: [{ ...win, reason: '\u001b[2J' }] }],
  ['a cycle needs eachBeats', { name: 'abc', cycle: ['a', 'b', 'c'], eachBeats: 'Next' }],
])('a broken rule set is refused: %s', (message, broken) => {
  expect(() => defineRules(broken)).toThrow(RulesError);
  expect(() => defineRules(broken)).toThrow(message);
});
