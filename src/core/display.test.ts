import { expect, test } from 'vitest';
import { labelOf } from './display.ts';
import { BUILT_IN, builtIn, defineRules, judge } from './index.ts';

const classic = builtIn('classic');
const withBomb = (more, name = 'bomb') =>
  defineRules({ name: 'x', extends: classic, beats: { [name]: ['rock', 'paper', 'scissors'] }, ...more });

test('an emoji stands for its gesture in any skin tone, and the answer gives the name', () => {
  expect(classic.emoji).toEqual({ rock: '✊', paper: '✋', scissors: '✌️' });
  for (const scissors of ['✌️', '✌', '✌🏿', ' ✌🏻 '])
    expect(judge('✊🏽', scissors).reason).toBe('Rock crushes scissors');
});

test.each(['🧨', '♔', '❄️', '👩🏾‍🚒', '🇧🇷', '1️⃣', '🏴󠁧󠁢󠁳󠁣󠁴󠁿'])(
  '%s is one emoji, and is added to the inherited ones',
  (bomb) => {
    const rules = withBomb({ emoji: { Bomb: bomb } });
    expect(rules.emoji).toEqual({ ...classic.emoji, bomb });
    expect(rules.judge(bomb, '✊').outcome).toBe('win');
  },
);

test.each([
  [{ emoji: { bomb: '🧨🧨' } }, 'not one emoji'],
  [{ emoji: { bomb: 'B' } }, 'not one emoji'],
  [{ emoji: { bomb: '' } }, 'not one emoji'],
  [{ emoji: { bmob: '🧨' } }, 'bmob'],
  [{ emoji: { bomb: '👊', rock: '👊🏿' } }, 'already stands for bomb'],
  [{ emoji: { bomb: '🧨', BOMB: '💣' } }, 'bomb is given an emoji twice'],
  [{ emoji: ['🧨'] }, /^x: emoji must be a map from gesture to emoji, but it is a list$/],
  [{ emoji: { bomb: true } }, 'the emoji of "bomb" must be a string, but it is true'],
  [{ description: () => '' }, 'description must be a string, but it is a function'],
  [{ description: 'x'.repeat(201) }, 'longer than 200'],
  [{ description: 'a\u001b[2J' }, 'control character'],
])('%j is refused', (more, fault) => {
  expect(() => withBomb(more)).toThrow(fault);
});

test("an emoji cannot be another gesture's name", () => {
  expect(() => withBomb({ emoji: { rock: '🧨' } }, '🧨')).toThrow('already stands for 🧨');
});

test("an inherited emoji gives way to the file's own names and emoji", () => {
  for (const [rules, owner] of [
    [withBomb({}, '✊🏻'), '✊🏻'],
    [withBomb({ emoji: { bomb: '✊' } }), 'bomb'],
  ]) {
    expect(rules.emoji.rock).toBeUndefined();
    expect(rules.gestures[rules.find('✊')]).toBe(owner);
  }
});

test('a description is its own, on one line, and counted in characters', () => {
  for (const description of [undefined, ' ']) expect(withBomb({ description }).description).toBeNull();
  expect(withBomb({ description: 'One\n  two\n' }).description).toBe('One two');
  expect(withBomb({ description: '🧨'.repeat(200) }).description).toHaveLength(400);
});

test.each(BUILT_IN)('%s has a description, and keeps it and its emoji as plain data', (name) => {
  const { description, emoji } = builtIn(name);
  expect(description).toMatch(/\w/);
  expect(defineRules(builtIn(name).toJSON())).toMatchObject({ description, emoji });
});

test("emoji are kept in the gestures' order, and a gesture may be its own", () => {
  const { emoji } = withBomb({ emoji: { '🧨': '🧨', paper: '📄' } }, '🧨');
  expect(Object.keys(emoji)).toEqual(['rock', 'paper', 'scissors', '🧨']);
});

test.each([
  ['rock', '✊ rock'],
  ['🧨', '🧨'],
  ['constructor', 'constructor'],
])('the label of %s is "%s"', (gesture, label) => {
  expect(labelOf({ emoji: { rock: '✊', '🧨': '🧨' } }, gesture)).toBe(label);
});

test("a cycle's description counts its gestures", () => {
  expect(builtIn('rps-7').description).toContain('7 gestures. Each beats 3 and');
});
