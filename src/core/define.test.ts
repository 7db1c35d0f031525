// The checks of a rule set. The tests of src/rulefile reach more of them, from files.
import { describe, expect, test } from 'vitest';
import { numbered } from '../../test/support/games.ts';
import { readRules } from '../rulefile/index.ts';
import { builtIn, defineRules } from './index.ts';

const classic = builtIn('classic');

function errorFor(spec) {
  try {
    defineRules({ name: 'x', ...spec });
  } catch (error) {
    return error;
  }
  throw new Error('The rule set was accepted.');
}

const faultsIn = (spec) => errorFor(spec).faults.map(({ message }) => message);
const undecided = (pair) => `${pair} is not decided: give it a winner, or declare a draw`;

test.each([
  ['next', ['b', 'c']],
  ['previous', ['d', 'e']],
])('in a cycle where each beats the %s, the first beats %j', (eachBeats, losers) => {
  expect(defineRules({ name: 'x', cycle: [...'abcde'], eachBeats }).against(0, 1)).toEqual(losers);
});

test('a draw is between two gestures, and is written once, in their order', () => {
  const rules = defineRules({ name: 'x', beats: { a: ['b', 'c'] }, draws: [['c', 'b']], eachBeats: 'next' });
  expect(rules.against(rules.index('b'), 0)).toEqual(['c']);
  expect(rules.toJSON().draws).toEqual([['b', 'c']]);
});

test.each([
  [{ name: ' ', beats: { a: ['b'] } }, ['a name is empty']],
  [{ beats: { a: { b: ' ' } } }, ['a verb is empty']],
  [{ beats: { a: { b: 'v'.repeat(101) } } }, [`the verb "${'v'.repeat(60)}…" is longer than 100 characters`]],
  [{ beats: { ['n'.repeat(60)]: ['b'] } }, [`the name "${'n'.repeat(60)}" is longer than 48 characters`]],
  [{ beats: { a: ['b'], c: [] } }, [undecided('c against a'), undecided('c against b')]],
  [{ beats: { a: ['b'] }, draws: [['a', 'a']] }, ['a always draws with itself; a draw names two gestures']],
  [{ beats: { a: ['b'] }, draws: [['a', 'b']] }, ['b and a have both a winner and a draw']],
  [{ beats: { a: ['b'], b: ['a'] } }, ['a and b each beat the other']],
  [{ cycle: numbered(257), eachBeats: 'next' }, ['too many gestures: a rule set has at most 255']],
])('the faults of rule set %# are named', (spec, faults) => {
  expect(faultsIn(spec)).toEqual(faults);
});

test('what could not be read hides the faults that follow from it', () => {
  expect(faultsIn({ cycle: ['a', 'b', 'c'], emoji: { a: '🧨' } })).toEqual([
    'a cycle needs eachBeats: "next" or "previous"',
  ]);
});

test('255 gestures are not too many', () => {
  expect(defineRules({ name: 'x', gestures: numbered(255), wins: [] }).gestures).toHaveLength(255);
});

describe('a gesture with undecided pairs', () => {
  test('is taken for a misspelling of a near name', () => {
    expect(faultsIn({ beats: { rock: ['scissors'], paper: ['rock'], scissors: ['papre'] } })).toEqual([
      'Unknown gesture "papre". Did you mean "paper"?',
    ]);
  });

  test('is not if the author has listed it', () => {
    const spec = { gestures: ['cat', 'bat', 'dog'], beats: { cat: ['dog'] }, draws: [['bat', 'dog']] };
    expect(faultsIn(spec)).toEqual([undecided('bat against cat')]);
  });

  test('is not if most of its pairs are decided', () => {
    const beats = { cat: ['dog', 'emu', 'yak'], dog: ['emu', 'yak', 'bat'], emu: ['yak', 'bat'], yak: ['bat'] };
    expect(faultsIn({ beats })).toEqual([undecided('bat against cat')]);
  });

  test('is not if it is inherited', () => {
    const faults = faultsIn({ extends: classic, beats: { sock: ['paper', 'scissors', 'well'], well: ['paper'] } });
    expect(faults).toContain(undecided('sock against rock'));
  });
});

describe('an error', () => {
  /** A rule set with so many names that are not among its gestures. */
  const withStrangers = (count) => ({ gestures: ['a', 'b'], beats: { a: ['b', ...numbered(count)] } });

  test('lists 20 faults', () => {
    const { message, sentences } = errorFor(withStrangers(20));
    expect(message.split('\n').slice(19)).toEqual(['x: Unknown gesture "g19". Choose from: a, b.']);
    expect(sentences.slice(19)).toEqual(['Unknown gesture "g19". Choose from: a, b.']);
  });

  test('counts any more, and spends no advice on them', () => {
    const { message, sentences, faults } = errorFor(withStrangers(22));
    expect(message.split('\n').slice(20)).toEqual(['… and 2 more (22 faults in all)']);
    expect(sentences.slice(20)).toEqual(['There are 22 faults in all.']);
    expect(faults[20].message).toBe('Unknown gesture "g20".');
  });
});

test.each([
  ['dog', 'Dog chases cat away', 'Dog chases cat away'],
  ['dog', 'dog chases $loser away', 'Dog chases cat away'],
  ['dog', 'dog paddles past', 'Dog dog paddles past cat'],
  ['dog', 'dogs $loser home', 'Dog dogs cat home'],
  ['dog', 'has $loser for lunch', 'Dog has cat for lunch'],
  ['犬', '犬bites cat', '犬bites cat'],
])('%s beats cat with the verb %j, for the reason %j', (winner, verb, reason) => {
  expect(defineRules({ name: 'x', beats: { [winner]: { cat: verb } } }).judge(winner, 'cat').reason).toBe(reason);
});

test.each([
  ['rock: [paper]\npaper: [rock]\n', /each beat the other \(see also line 1\)$/],
  ['beats: { rock: [paper], paper: [rock] }', /each beat the other$/],
])('the clash in the file %j names its other line, if it has one', (text, fault) => {
  expect(() => readRules(text, 'x.yaml')).toThrow(fault);
});
