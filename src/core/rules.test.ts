import { describe, expect, test } from 'vitest';
import { numbered } from '../../test/support/games.ts';
import { knownAs } from './built-in.ts';
import { BUILT_IN, builtIn, defineRules, judge } from './index.ts';

describe.each([
  ['rock', { rock: 'draw', paper: 'lose', scissors: 'win' }],
  ['paper', { rock: 'win', paper: 'draw', scissors: 'lose' }],
  ['scissors', { rock: 'lose', paper: 'win', scissors: 'draw' }],
])('given I chose %s', (mine, outcomes) => {
  test.each(Object.entries(outcomes))('when the opponent chooses %s, then I %s', (theirs, outcome) => {
    expect(judge(mine, theirs).outcome).toBe(outcome);
  });
});

test('the reason names the winner first, whoever asks', () => {
  expect(judge('scissors', 'rock').reason).toBe('Rock crushes scissors');
  expect(judge(' ROCK ', 'Rock').reason).toBe('Draw');
});

test.each([
  ['well', 'well', ['rock', 'scissors']],
  ['well', 'paper', ['rock', 'well']],
  ['fire-water', 'fire', ['rock', 'paper', 'scissors']],
  ['fire-water', 'water', ['fire']],
  ['lizard-spock', 'spock', ['rock', 'scissors']],
  ['rps-7', 'rock', ['fire', 'scissors', 'sponge']],
])('in %s, %s beats %j', (name, gesture, losers) => {
  const rules = builtIn(name);
  expect(rules.against(rules.index(gesture), 1)).toEqual(losers);
});

test.each(BUILT_IN)('%s decides every pair, and survives a trip through plain data', (name) => {
  const rules = builtIn(name);
  const size = rules.gestures.length;
  expect(rules.wins).toHaveLength((size * (size - 1)) / 2);
  expect(defineRules(rules.toJSON()).toJSON()).toEqual(rules.toJSON());
});

test('a cycle keeps its order', () => {
  expect(builtIn('rps-7').gestures).toEqual(['rock', 'fire', 'scissors', 'sponge', 'paper', 'air', 'water']);
});

test('names match across case and composition in other scripts', () => {
  const rules = defineRules({ name: 'x', cycle: ['kağıt', 'straße', 'café'], eachBeats: 'next' });
  expect(['KAĞIT', 'STRASSE', 'CAFE\u0301'].map((name) => rules.find(name))).toEqual([0, 1, 2]);
});

test('a misspelt name gets the nearest one', () => {
  expect(() => judge('rokc', 'paper')).toThrow('Did you mean "rock"?');
  expect(() => judge('rock', 'paper', 'clasic')).toThrow('Did you mean "classic"?');
  expect(() => judge('\u001b[2J', 'paper')).toThrow('"\\u001b[2J"');
});

test('a name that is near none gets up to 20 to choose from', () => {
  const among = (count) => () => defineRules({ name: 'x', gestures: numbered(count), wins: [] }).index('zz');
  expect(among(20)).toThrow(`Unknown gesture "zz". Choose from: ${numbered(20).join(', ')}.`);
  expect(among(23)).toThrow('g19, and 3 more.');
});

test('a built-in rule set is built once, however its name is written', () => {
  expect(builtIn(' Well')).toBe(builtIn('well'));
});

test.each([
  ['Rock Paper Scissors', 'classic'],
  ['RPSLS', 'lizard-spock'],
  ['rps101', 'rps-101'],
  ['chess', undefined],
])('people who say %j mean %s', (name, meant) => {
  expect(knownAs(name)).toBe(meant);
});
