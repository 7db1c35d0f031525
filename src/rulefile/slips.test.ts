// Slips that people make in typing a file. Each loads as it was meant, or gets one message.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { numbered, winners } from '../../test/support/games.ts';
import { builtIn } from '../core/index.ts';
import { readOwn, readRules } from './read.ts';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/rule-files/${name}`, import.meta.url), 'utf8');
/** A file is a fixture's name or its own text. */
const read = (file, onNote = expect.unreachable) =>
  /^[\w-]+\.\w+$/.test(file) ? readRules(fixture(file), file, onNote) : readRules(file, 'game', onNote);

function faultsOf(file) {
  try {
    read(file);
    return [];
  } catch (error) {
    return error.faults.map(({ line, message }) => `${line}: ${message}`);
  }
}

describe.each([
  ['Rock', 'Paper', 'Scissor'],
  ['Rocks', 'Papers', 'Scissors'],
  ['🪨', '📄', '✂️'],
  ['👊🏽', '🖐️', '✌🏽'],
  ['Rock 🗿', '🧻Paper', 'Scissor (✂)'],
  ['🪨 Stein', '📄 Papier', '✂️ Schere'],
  ['Rock', '🤚', 'Scissor'],
])('%s, %s and %s', (a, b, c) => {
  test('are refused in a grid that reads backwards', () => {
    const grid = `,${a},${b},${c}\n${a},D,W,L\n${b},L,D,W\n${c},W,L,D`;
    expect(faultsOf(grid)).toEqual([expect.stringContaining('come out backwards')]);
    expect(read(`row vs column${grid}`).judge(a, b).outcome).toBe('win');
  });

  test('show which way a bare map reads', () => {
    expect(read(`${a}: [${c}]\n${b}: [${a}]\n${c}: [${b}]`).judge(a, c).outcome).toBe('win');
  });
});

describe('an emoji names its gesture', () => {
  test.each([
    'emoji-in-beats.yaml',
    'extends: classic\nbeats: {fire: [👊🏿, 📄, ✂️]}',
    'extends: classic\nbeats: {fire: [✊ rock, paper, ✌]}\nemoji: {✋: 🧻}',
    'extends: classic\ngestures: [✊, ✋, ✌️, fire]\nbeats: {✊: [✌️], fire: [✊, ✋, ✌️]}',
    'extends: classic\ngestures: [rock, paper, scissors, fire]\nbeats: {🔥: [✊, ✋, ✌️]}\nemoji: {fire: 🔥}',
  ])('%j', (file) => {
    const rules = read(file);
    expect(rules.gestures).toEqual([...builtIn('classic').gestures, 'fire']);
    expect(rules.against(3, 1)).toEqual(['rock', 'paper', 'scissors']);
  });

  test('in a draw, and in own rules', () => {
    const rules = readOwn('{"extends":"classic","beats":{"fire":["✋"],"✊":["fire"]},"draws":[["✌️","fire"]]}');
    expect([1, 0, -1].map((payoff) => rules.against(3, payoff))).toEqual([['paper'], ['scissors'], ['rock']]);
  });

  test('unless it is a gesture of its own', () => {
    expect(read('extends: classic\nbeats: {✊: [rock, paper, scissors]}').gestures).toContain('✊');
    expect(read('extends: classic\nbeats: {🪨: [✊, ✋, ✌️]}').against(3, 1)).toHaveLength(3);
  });

  test('when it is a part of the name', () => {
    expect(read('emoji-in-names.yaml').judge('rock', '✂️').outcome).toBe('win');
    const shortened = 'beats: {🪨 Rock: [scissors], 📄 Paper: [🪨], ✂️ Scissors: [paper]}';
    expect(winners(read(shortened))).toEqual(winners(read('emoji-in-names.yaml')));
  });
});

test.each([
  ['description-hash.yaml', '`description: "Our office game #1 on Fridays"`'],
  ['extends: classic\ndescription: #1 game', '`description: "#1 game"`'],
  ['extends: classic\nname: Game #2', '`name: "Game #2"`'],
  ['beats:\n  a:\n    b: is #1 over', '`b: "is #1 over"`'],
])('%j loads with a note on what # cuts off', (file, mended) => {
  const notes = [];
  read(file, (note) => notes.push(note));
  expect(notes).toEqual([expect.stringContaining(mended)]);
});

test.each(['description: "Mine" #1', 'description: Mine  # shown', 'name: mine # short', 'description:\n#1'])(
  'the comment in %j gets no note',
  (line) => {
    expect(read(`extends: classic #1\n${line}`).gestures).toHaveLength(3);
  },
);

const RING = '{a: [b], b: [c], c: [a]}';

test.each([
  ['scissor-backwards.csv', /come out backwards/],
  ['description-colon.yaml', /^2: .*`description: "House rules: loser pays"`/],
  ['extends: classic\nemoji:\n  rock: :rock:\n  paper: :page:', /^3: .*`rock: ":rock:"`/],
  ['extends: classic\nemoji: {rock: :rock:, paper: :page:}', /`emoji: {rock: ":rock:", paper: ":page:"}`/],
  ['extends: classic\nemoji:\n  rock: ":rock:"\n  paper: ":page:"', /^3: .*not one emoji.*1 more/],
  ['description: "Best" game\nextends: classic', /^1: .*`description: "\\"Best\\" game"`/],
  ['description: Rules: one, two\nextends: classic', /^1: .*`description: "Rules: one, two"`/],
  ["description: 'Tis fun\nextends: classic\n", /^1: .*`description: "'Tis fun"`/],
  ['extends: classic\ndescription: [draft] Mine', /`description: "\[draft\] Mine"`/],
  ['extends: classic\nname: @home', /`name: "@home"`/],
  ['beats: a: [b]', /put `a: \[b\]` on the next line/],
  ['beats:\n  a: [b', /not valid YAML/],
  ['extends: classic\ndescription：私の', /^2: .*`description: 私の`/],
  ['beats:\n  a：b\n  b：c', /^2: .*`a: b`/],
  ['extends:classic', /`extends: classic`/],
  ['extends: classic\nbeats:\n  fire: [rock、paper、scissors]', /^3: .*`\[rock, paper, scissors\]`/],
  ['extends: classic\nbeats: {fire: [✊, ✋]}', /fire against scissors is not decided/],
  ['verbs-in-grid.csv', /^2: "scorches".*a list .* can hold them \(and 2 more like it, as far as line 4\)/],
  [',a,b,c\na,W,W,L\nb,L,W,W\nc,W,L,W', /cannot beat itself/],
  [',a,b,c\na,,a,c\nb,a,,b\nc,c,b,', /is not a result/],
  ['beats:\n  a: {b: win, c: lose}\n  b: {c: win, a: lose}', /is not a win/],
  ['beats-columns.csv', /^1: .*`winner,loser`/],
  ['Mine\nZug;Schlägt;Verliert\na;b;c\nb;c;a\nc;a;b', /^2: .*`winner;loser`/],
  ['a,b,c\nb,c,d\nc,d,e\nd,e,a\ne,a,b', /^1: .*`winner,loser`/],
  ['winner,losers\na,"b, c"\nb,"c, e"\nc,e\ne,a', /^1: .*one win to a row/],
  [`name: app\nport: 80\ngame:\n  rounds: 3\n  rules: ${RING}`, /^5: the rules are under "game" > "rules"/],
  [`window: {width: 80}\nrules: ${RING}\ndebug: true`, /^2: the rules are under "rules"/],
  [`game:\n  beats: ${RING}`, /^1: the rules are under "game"/],
  [`port: 80\nverbose: true\nbeats: ${RING}`, /^1: Unknown key "port".*"verbose"/],
  ['beats:\nember: [fern]\nfern: [tide]\ntide: [ember]', /indented under "beats"/],
])('%j gets one message', (file, message) => {
  expect(faultsOf(file)).toEqual([expect.stringMatching(message)]);
});

test('own rules may be as long as 15 gestures can make them, and not much longer', () => {
  const gestures = numbered(15);
  const draws = gestures.flatMap((a, at) => gestures.slice(0, at).map((b) => [a, b]));
  const beats = Object.fromEntries(gestures.map((name) => [name, {}]));
  const emoji = Object.fromEntries(gestures.map((name, at) => [name, String.fromCodePoint(0x1f600 + at)]));
  expect(readOwn(JSON.stringify({ name: 'a', description: 'b', gestures, beats, draws, emoji })).wins).toEqual([]);
  expect(() => readOwn(JSON.stringify({ beats, draws: Array(2000).fill([]) }))).toThrow('at most 15 gestures');
});

test('own rules with an endless text are refused before it is compared with anything', () => {
  expect(() => readOwn(JSON.stringify({ beats: { ['é'.repeat(5000)]: ['b'] } }))).toThrow('is too long: a name has');
});

test("a built-in rule set's name may be typed in full width", () => {
  expect(read('extends: ｃｌａｓｓｉｃ').gestures).toEqual(builtIn('classic').gestures);
});
