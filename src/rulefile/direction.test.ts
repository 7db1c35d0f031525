// Which way a file reads: it says so, it shows so, or it is a grid.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { winners } from '../../test/support/games.ts';
import { builtIn } from '../core/index.ts';
import { readRules } from './index.ts';

const RING = ',ember,fern,tide\nember,D,W,L\nfern,L,D,W\ntide,W,L,D\n';
const FORWARDS = ',rock,paper,scissors\nrock,D,L,W\npaper,W,D,L\nscissors,L,W,D\n';
const BACKWARDS = ',rock,paper,scissors\nrock,D,W,L\npaper,L,D,W\nscissors,W,L,D\n';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/rule-files/${name}`, import.meta.url), 'utf8');
const read = (name, text = fixture(name)) => readRules(text, name, expect.unreachable);

function faultsOf(name, text) {
  try {
    read(name, text);
    return [];
  } catch (error) {
    return error.faults.map(({ message }) => message);
  }
}

/** Follows a message to the letter, using the text that it shows. */
function edit(text, message) {
  const [shown, target] = [...message.matchAll(/`(.*?)`/g)].map(([, code]) => code);
  const heading = message.match(/in place of the heading "(.*?)"/)?.[1];
  if (heading) return text.replace(heading, 'beats');
  if (message.includes('in the corner')) return text.replace(/^[^,;]*/, shown.match(/^[^,;]*/)[0]);
  if (shown.startsWith('{"beats": ')) return `{"beats": ${text}}`;
  if (message.includes('in place of')) return text.replace(target, shown);
  const at = text.indexOf(target);
  const indent = message.includes('nested') ? '  ' : '';
  return `${text.slice(0, at)}${shown}\n${text.slice(at).replace(/^/gm, indent)}`;
}

describe('a file that says it is not second-guessed', () => {
  test.each([
    ['weaknesses.yaml', 'beats: {rock: {paper: fears}, paper: {scissors: fears}, scissors: {rock: fear}}'],
    ['a.yaml', 'cycle: [rock, paper, scissors]\neachBeats: next'],
    ['a.csv', 'winner,loser\nrock,paper\npaper,scissors\nscissors,rock'],
    ['a.csv', `row vs column${BACKWARDS}`],
    ['a.csv', `Losses\nWinner \\ Loser${BACKWARDS}`],
  ])('%s %j', (name, text) => {
    expect(read(name, text).judge('rock', 'paper').outcome).toBe('win');
  });
});

describe('a file shows it by rock, paper and scissors', () => {
  test.each([
    ['counter-strike.json', undefined],
    ['a.yaml', 'losesTo: {rock: [scissors], paper: [rock], scissors: [paper]}'],
    ['a.csv', `You \\ Them${FORWARDS}`],
    ['a.csv', 'Gewinner;Verlierer\nrock;scissors\npaper;rock\nscissors;paper'],
    ['a.csv', 'rock,crushes,scissors\npaper,covers,rock\nscissors,cuts,paper'],
  ])('%s %j', (name, text) => {
    expect(winners(read(name, text))).toEqual(winners(builtIn('classic')));
  });

  test('or by their emoji', () => {
    expect(read('a.json', '{"✊":["✌️"],"✌️":["✋"],"✋":["✊"]}').judge('✋', '✊').outcome).toBe('win');
    expect(read('hands.json').judge('🖐️', '👊').outcome).toBe('win');
  });
});

test('a grid reads by rows, whatever it is called, and even with some of the classic pairs turned round', () => {
  expect(read('weaknesses.csv', `Beaten by\nDefender${RING}`).judge('ember', 'fern').outcome).toBe('win');
  expect(read('a.csv', ',rock,paper,scissors\nrock,,W,W\npaper,,,W\nscissors').against(0, 1)).toHaveLength(2);
});

describe('any other file gets one message, whose edit makes it load as the message says', () => {
  test.each([
    ['nemesis.json', undefined, '`{"beats": {"ember": ["tide"], …}}`'],
    ['weaknesses.json', undefined, 'If ember beats tide'],
    ['flags.json', undefined, '`{"beats": {"ember": {"fern":true}, …}}`'],
    ['a.json', '{"🔥":["🌿"],"🌿":["🌊"],"🌊":["🔥"]}', '`{"beats": {"🔥": ["🌿"], …}}`'],
    ['russian.yaml', undefined, '`beats:` above `сова: {змея: $winner хватает змею}`'],
    ['rps.yaml', undefined, 'come out backwards'],
    ['for-the-column.csv', undefined, /names two sides.*`row vs column,Ember,Fern,…`/],
    ['a.json', '{"✊":["✋"],"✋":["✌️"],"✌️":["✊"]}', 'come out backwards'],
    ['a.json', '{"rules": {\n"a": {\n"b": "cuts"\n}}}', '`{"beats": {"a": { "b": "cuts" }, …}}`'],
    ['a.yaml', '# Mine\npierre:\n  - ciseaux\nfeuille:\n  - pierre\nciseaux:\n  - feuille', 'above `pierre:`'],
    ['a.yaml', 'rules:\n  a: b\n  b: c\n  c: a', 'in place of the heading "rules"'],
    ['a.yaml', 'rock: [paper, scissors]\nscissors: [paper]', 'does not say'],
    ['a.csv', BACKWARDS, 'come out backwards'],
    ['a.csv', `You \\ Them${BACKWARDS}`, 'come out backwards'],
    ['a.csv', `A / B${RING}`.replaceAll(',', ';'), '`row vs column;ember;fern;…`'],
    ...['自分＼相手', 'loser \\ winner', 'column vs row', 'P1 vs. P2', 'Du ↓ Gegner →', 'loser/column'].map(
      (corner) => ['a.csv', corner + RING, 'names two sides'],
    ),
    ['a.csv', 'Gagnant;Perdant\na;b\nb;c\nc;a', '`winner;loser` in place of `Gagnant;Perdant`'],
    ['a.csv', 'a,burns,b\nb,drinks,c\nc,douses,a', '`winner,verb,loser` above `a,burns,b`'],
  ])('%s %j', (name, given, expected) => {
    const text = given ?? fixture(name);
    const faults = faultsOf(name, text);
    expect(faults).toHaveLength(1);
    expect(faults[0]).toMatch(expected);
    const [, winner, loser] = faults[0].match(/If (\S+) beats (\S+),/);
    expect(read(name, edit(text, faults[0])).judge(winner, loser).outcome).toBe('win');
  });
});
