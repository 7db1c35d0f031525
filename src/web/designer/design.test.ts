import { expect, test } from 'vitest';
import { builtIn } from '../../core/built-in.ts';
import {
  addGesture,
  changeGesture,
  makeDraw,
  NOTHING,
  removeGesture,
  setVerb,
  toggleDraw,
  turnPair,
} from './design.ts';
import { variantOf } from './file.ts';
import { amend, record, redo, salvage, undo } from './history.ts';
import { nameClash, read } from './reading.ts';
import { verdictOn } from './verdict.ts';

const classic = variantOf(builtIn('classic'));
const reason = (design, a, b) => read(design).rules.judge(a, b).reason;
const verdict = (design) => verdictOn(design, read(design).rules);
const fresh = { past: [], present: classic, future: [] };

test('a pair that is turned or drawn loses its verb, and the others keep theirs', () => {
  const turned = turnPair(classic, 0, 2);
  expect(reason(turned, 'rock', 'scissors')).toBe('Scissors beats rock');
  expect(reason(turned, 'rock', 'paper')).toBe('Paper covers rock');
  const drawn = toggleDraw(classic, 0, 1);
  expect(reason(drawn, 'rock', 'paper')).toBe('Draw');
  expect(reason(toggleDraw(drawn, 1, 0), 'rock', 'paper')).toBe('Paper beats rock');
});

test('the pairs outlive a removal and a name that is half typed', () => {
  expect(reason(removeGesture(classic, 0), 'paper', 'scissors')).toBe('Scissors cuts paper');
  for (const name of ['', 'ROCK'])
    expect(reason(changeGesture(classic, 1, { name }), 'rock', 'gesture 2')).toBe('Gesture 2 covers rock');
});

test('a game grows from nothing to 15 gestures, and is fair whenever their number is odd', () => {
  let design = NOTHING;
  for (let size = 0; size <= 15; size++, design = addGesture(design)) {
    if (size < 2) expect(read(design).obstacle).toBe('A game needs at least two gestures.');
    else expect(verdict(design).isFair).toBe(size % 2 === 1);
  }
  expect(design.gestures).toHaveLength(15);
});

test.each([
  ['name 1', changeGesture(classic, 1, { name: ' ' }), 'Give this gesture a name.'],
  ['name 2', changeGesture(classic, 2, { name: 'Rock ' }), 'already called "rock"'],
  ['name 0', changeGesture(classic, 0, { name: 'x'.repeat(49) }), 'longer than 48'],
  ['name 0', changeGesture(classic, 0, { name: 'a\ufffd' }), 'damaged character'],
  ['emoji 0', changeGesture(classic, 0, { emoji: 'ab' }), 'is not one emoji'],
  ['emoji 1', changeGesture(classic, 1, { emoji: '✊' }), 'already stands for rock'],
  ['verb 1 0', setVerb(classic, 0, 1, 'lose'), 'reads as a result'],
  ['name', { ...classic, name: 'a\u202eb' }, 'control character'],
  ['description', { ...classic, description: 'x'.repeat(201) }, 'longer than 200'],
])('a fault is placed in the field "%s", and the analysis goes on', (field, design, words) => {
  const { faults, rules, obstacle } = read(design);
  expect([...faults]).toEqual([[field, expect.stringContaining(words)]]);
  expect(obstacle).toContain(words);
  expect(rules.wins).toHaveLength(3);
});

test('only the name of a rule set on offer clashes', () => {
  const clashes = [' Classic', classic.name, 'own', ''].map((name) => Boolean(nameClash(name, ['classic', 'own'])));
  expect(clashes).toEqual([true, false, false, false]);
});

test('the verdict tells a dominated gesture from one that is only left out', () => {
  expect(verdict(variantOf(builtIn('well'))).findings).toEqual([
    expect.stringMatching(/^Rock is never worth playing: well does/),
  ]);
  const lopsided = turnPair(variantOf(builtIn('rps-15')), 0, 1);
  expect(verdict(lopsided).findings[1]).toMatch(/^The optimal mix leaves out paper\. No one gesture/);
  expect(verdict(lopsided).mending.turns).toEqual(['rock beats fire']);
});

test.each([
  ['Add one more gesture', variantOf(builtIn('well'))],
  ['Add one more gesture', makeDraw(classic, 0, 1)],
  ['Change those pairs', makeDraw(makeDraw(variantOf(builtIn('rps-15')), 0, 5), 1, 9)],
])('after "%s", a game is fair or one tap from it', (label, design) => {
  const { mending } = verdict(design);
  expect(mending.label).toBe(label);
  expect(verdict(verdict(mending.mended).mending?.mended ?? mending.mended).isFair).toBe(true);
});

test('typing is one step, an edit that changes nothing is none, and an edit ends what could be redone', () => {
  const named = (name) => changeGesture(classic, 0, { name });
  const typed = amend(record(fresh, named('a')), named('an'));
  expect(undo(typed).present).toBe(classic);
  expect(redo(undo(typed))).toEqual(typed);
  expect(record(typed, named('an'))).toBe(typed);
  expect(record(undo(typed), NOTHING).future).toEqual([]);
  expect([undo(fresh), redo(fresh)]).toEqual([fresh, fresh]);
});

test('a long history drops its oldest steps', () => {
  const { past } = record({ ...fresh, past: Array(500).fill(variantOf(builtIn('rps-15'))) }, NOTHING);
  expect(past.length).toBeGreaterThan(100);
  expect(past.length).toBeLessThan(200);
  expect(past.at(-1)).toBe(classic);
});

test('what is sound in a damaged history is kept', () => {
  const withWins = (...wins) => ({ ...classic, wins });
  const damaged = [
    null,
    7,
    [],
    { ...classic, gestures: [null] },
    withWins(null),
    withWins({ winner: 0, loser: 3, verb: '' }),
    withWins(classic.wins[0], classic.wins[0]),
  ];
  for (const junk of damaged) {
    expect(salvage(junk, classic)).toEqual(fresh);
    expect(salvage({ past: [classic, junk], present: junk, future: junk }, NOTHING)).toEqual(fresh);
  }
});
