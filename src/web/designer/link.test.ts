import fc from 'fast-check';
import { expect, test } from 'vitest';
import { builtIn } from '../../core/built-in.ts';
import { readRules } from '../../rulefile/read.ts';
import { designOf, fileNameOf, fileOf, variantOf } from './file.ts';
import { fromLink, seal, toLink } from './link.ts';
import { read } from './reading.ts';

const AWKWARD = [
  '__proto__',
  'constructor',
  'prototype',
  '2',
  '1',
  'null',
  '~',
  'yes',
  'a: b',
  '#x',
  'lose',
  '<b>',
  '"q", \'r\'',
  'a // b',
  '\\',
  'beats',
  '$loser',
  '“x”',
  'Ünï  code',
  '🧨',
  '```',
  '',
];
const text = fc.oneof(
  { arbitrary: fc.constantFrom(...AWKWARD), weight: 4 },
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const gesture = fc.record({ name: text, emoji: fc.constantFrom('', '🧨', '🌧️', '1️⃣', 'x') });
const pair = fc.record({ result: fc.constantFrom('won', 'lost', 'drawn'), verb: text });
const PAIRS = [0, 1, 2, 3, 4].flatMap((a) => [0, 1, 2, 3, 4].slice(0, a).map((b) => [a, b]));
const designs = fc.record({
  name: text,
  description: text,
  gestures: fc.tuple(...Array(5).fill(gesture)),
  wins: fc.tuple(...PAIRS.map(() => pair)).map((pairs) =>
    pairs.flatMap(({ result, verb }, at) => {
      const [winner, loser] = result === 'won' ? PAIRS[at] : PAIRS[at].toReversed();
      return result === 'drawn' ? [] : [{ winner, loser, verb }];
    }),
  ),
});

test('whatever is typed, the reader has the same pairs, and a link and a saved file hold the same game', () => {
  const holdsSameGame = (design) => {
    const { rules, mended } = read(design);
    const tidied = designOf(rules);
    const pairsOf = ({ wins }) => wins.map(({ winner, loser }) => `${winner}>${loser}`).sort();
    expect(pairsOf(tidied)).toEqual(pairsOf(design));
    expect(tidied.gestures).toEqual(mended.gestures);
    expect(designOf(read(fromLink(toLink(tidied))).rules)).toEqual(tidied);
    expect(designOf(readRules(JSON.stringify(fileOf(tidied), null, 2), fileNameOf(rules)))).toEqual(tidied);
  };
  fc.assert(fc.property(designs, holdsSameGame), { numRuns: Number(process.env.FUZZ ?? 100) });
});

test('a link is short, and even the largest design fits in one', () => {
  const design = variantOf(builtIn('rps-15'));
  expect(toLink(design)).toMatch(/^[\w-]{100,500}$/);
  const wide = (length, at = 0) => String.fromCodePoint(0x20000 + at).repeat(length);
  const largest = {
    name: wide(48),
    description: wide(200),
    gestures: design.gestures.map(({ emoji }, at) => ({ name: wide(48, at + 1), emoji })),
    wins: design.wins.map((win) => ({ ...win, verb: wide(100) })),
  };
  expect(fromLink(toLink(largest)).gestures).toEqual(largest.gestures);
});

test('a link that is cut, changed, forged or too long is refused in words', () => {
  const link = toLink(variantOf(builtIn('classic')));
  const cut = [...link].map((_, at) => link.slice(0, at));
  const changed = [...link].map((letter, at) => [...link].with(at, letter === 'a' ? 'b' : 'a').join(''));
  const forged = [
    'null',
    '['.repeat(20_000),
    '["","",{"length":1e9},[],"",[]]',
    '["","",["a","a"],[],"w",[]]',
    '["","",["a",{}],[],"w",[]]',
    '["","",["a","b"],[],"w",["lose"]]',
    JSON.stringify(['', '', [...'abcdefghijklmnop'], [], 'w'.repeat(120), []]),
  ].map(seal);
  for (const text of [...cut, ...changed, ...forged]) expect(() => fromLink(text)).toThrow('This link is broken');
  expect(() => fromLink('x'.repeat(70_001))).toThrow('too long');
});
