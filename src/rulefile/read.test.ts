import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numbered, randomGame, winners } from '../../test/support/games.ts';
import { builtIn } from '../core/index.ts';
import { readRules, toCsv } from './index.ts';
import { readPublished } from './read.ts';

const TABLE = ',rock,paper,scissors\nrock,draw,lose,win\npaper,win,draw,lose\nscissors,lose,win,draw\n';

describe('reads as classic', () => {
  test.each([
    ['a.json', '\ufeff{"rock":["scissors"],\r\n"paper":["rock"],"scissors":[" Paper"]}\r\n'],
    ['a.json', '{\n\t"rock": ["scissors"],\n\t"paper": ["rock"],\n\t"scissors": ["paper"]\n}'],
    ['a.yaml', 'Rock: Scissors\rPaper: Rock\rScissors: Paper'],
    ['a.yaml', 'Cycle: [rock, paper, scissors]\nEachBeats: Previous'],
    ['a.yaml', 'cycle: [scissors, paper, rock]\neachBeats: next\ndraws:'],
    ['a.yaml', 'BASIC:\n  Rock: {Scissors: crushes}\n  Paper: {Rock: covers}\n  Scissors: {Paper: cuts}'],
    ['a.yaml', 'gestures: [&r rock, paper, scissors]\nbeats: {rock: [scissors], paper: [*r], scissors: [paper]}'],
    ['a.yaml', 'rock: scissors, scissors\npaper: rock\u200b\nscissors: paper'],
    ['a.csv', TABLE],
    ['a.csv', TABLE.replace(/,(\w+)/g, ', "$1"')],
    ['a.csv', TABLE.replaceAll('draw', '-').replaceAll('win', '1.0').replaceAll('lose', '-1.0')],
    ['a.yaml', 'extends:\u00a0classic'],
    ['a.CSV', `\ufeff${TABLE.replaceAll(',', ' ; ').replace('\n', '\r').replace('\n', '\r\n').toUpperCase()}`],
    ['a.tsv', TABLE.replaceAll(',', '\t')],
    ['a.csv', `My game, second draft, for Friday\n\n;;;\n${TABLE.replaceAll(',', ';')}\n\nSource: me`],
    ['a.csv', `Title,,,,\n,,,,\n${TABLE.replace(/^(?=.)/gm, ',')}`],
    ['a.csv', 'vs,rock,paper,scissors,\nscissors,-1,1\n\nrock\npaper,W,,\n'],
  ])('%s %j', (name, text) => {
    expect(winners(readRules(text, name, () => {}))).toEqual(winners(builtIn('classic')));
  });
});

test('extends, verbs, draws and order', () => {
  const text = `extends: classic
beats:
  dynamite: [rock]
  scissors: {dynamite: cut $loser short}
  rock: {paper: tears}
draws: [[paper, dynamite]]`;
  const rules = readRules(text, 'games/Boom.yaml');
  expect(rules.name).toBe('boom');
  expect(rules.gestures).toEqual(['rock', 'paper', 'scissors', 'dynamite']);
  expect(rules.judge('dynamite', 'scissors')).toEqual({ outcome: 'lose', reason: 'Scissors cut dynamite short' });
  expect(rules.judge('rock', 'paper').reason).toBe('Rock tears paper');
  expect(rules.judge('paper', 'dynamite').outcome).toBe('draw');
});

test('odd names are names, in order of first mention', () => {
  const rules = readRules('beats: {"2": null, "null": [2, 1], "1": [2], constructor: [null, 1, 2]}', 'a.json');
  expect(rules.gestures).toEqual(['2', 'null', '1', 'constructor']);
  expect(readRules('{cycle: [a, b, c], eachBeats: previous}', 'a.yaml').gestures).toEqual(['a', 'b', 'c']);
});

describe('refuses', () => {
  const only = (text) => new RegExp(`^[^\n]*${text}[^\n]*$`);
  test.each(
    [
      [
        '{"rock":["scissor"],"paper":["rock"],"scissors":["paper"]}',
        only('line 1: .*"scissor". Did you mean "scissors"'),
      ],
      ['{"rock":["videogame"],"paper":["rock"],"video game":["paper"]}', only('Did you mean "video game"')],
      ['extends: classic\nbeats:\n  bomb: [rock, paper]\n  scisors: [bomb]', only('line 4: .*Did you mean "scissors"')],
      ['gestures: [rock, paper]\nbeats:\n  paper: [rokc]', 'line 3: Unknown gesture "rokc". Did you mean "rock"?'],
      ['{"rock":["scissors"],"paper":["rock"],"scissors":[]}', only('paper against scissors is not decided')],
      ['{"rock":["scissors","paper"],"paper":["rock"],"scissors":["paper"]}', 'rock and paper each beat the other'],
      ['beats: {a: [b]}\ndraws: [[a, b]]', 'line 2: b and a have both a winner and a draw'],
      ['a: [b]\nb: [b]', 'line 2: b cannot beat itself'],
      ['a: [b]\nA: [b]', 'line 2: the key "A" is repeated'],
      ['extends: classic\ndraw: []', 'line 2: Unknown key "draw". Did you mean "draws"?'],
      ['beets:\n  a: [b]', 'Did you mean "beats"?'],
      ['extends: clasic', 'Did you mean "classic"?'],
      ['extends: classic\ngestures: [rock, paper]', 'leaves out scissors'],
      ['["rock","paper","scissors"]', /cycle.*eachBeats/],
      ['{"cycle":["a","b","c","d"],"eachBeats":"next"}', 'a cycle needs an odd number of gestures'],
      ['cycle: [a, b, c]', 'eachBeats'],
      ['cycle: [a, b, a]\neachBeats: next', '"a" is repeated'],
      ['one: {a: {b: cuts}}\ntwo: {b: {a: cuts}}', 'holds 2 rule sets'],
      ['losesTo: {rock: [paper]}', 'the heading "losesTo"'],
      ['weaknesses: {rock: {paper: covers}}', 'the heading "weaknesses"'],
      ['extend: classic', 'Did you mean "extends"?'],
      ['name: dynamite', 'at least 2 gestures'],
      ['name: mine\nrock: [paper]', 'indented under "beats"'],
      ['{\n // mine\n "extends": "classic"}', '# for a comment'],
      ['{“a”: [“b”]}', 'straight quotation marks'],
      ['cycle: [a, b, c, a]\neachBeats: next', '"a" is repeated'],
      ['a: [b]\n---\nb: [a]', 'one rule set'],
      ['{"items": [{"name": "a", "win": ["b"]}]}', '{"rock": ["scissors"]'],
      ['a: {b: lose}', 'is not a win'],
      ['a: *nowhere', 'expected'],
      ['a: [b', 'not valid YAML'],
      ['', 'empty'],
      ['a:', 'at least 2 gestures'],
      [`a: [${'x'.repeat(49)}]`, 'longer than 48'],
      ['a: ["b\\e[2J"]', '"b\\u001b[2J" has a control character'],
      [`cycle: [${numbered(257)}]\neachBeats: next`, 'at most 255'],
      [`beats: {a: [${numbered(255)}]}`, 'at most 255'],
      [`beats: {}\ngestures: [${numbered(10)}]`, /^(.*not decided.*\n){20}… and 25 more/],
    ].map((row) => [row[0].slice(0, 70), ...row]),
  )('%j', (_, text, message) => {
    expect(() => readRules(text, 'game.yaml')).toThrow(message);
  });

  test.each([
    [TABLE.replace('win', '0.5'), 'game.csv, line 2: "0.5" under "scissors" is not a result'],
    [`"A\ntitle"\n\n${TABLE.replace('\npaper', '\npapr')}`, /line 6: the row "papr" .* Did you mean "paper"/],
    [TABLE.replace('lose', 'win'), 'rock and paper each beat the other'],
    [TABLE.replace('draw', 'win'), 'rock cannot beat itself'],
    [`${TABLE}rock,d,l,w`, 'line 5: the row "rock" is repeated'],
    [TABLE.replace('win\n', 'win,win\n'), 'line 2: a column with no name holds results'],
    [',a,b\na,,\nb,,', 'b against a is not decided'],
    [TABLE.slice(1), 'header starts with a spare cell'],
    ['a,0,1\nb,-1,0', 'no header'],
    [TABLE.replace(/^\w*,/gm, ''), 'no header'],
  ])('%j', (text, message) => {
    expect(() => readRules(text, 'game.csv')).toThrow(message);
  });

  test('files that are too large or not UTF-8', () => {
    expect(() => readRules('['.repeat(300_000), 'a.json')).toThrow('nested too deeply');
    expect(() => readRules(`[${'1,'.repeat(300_000)}]`, 'a.json')).toThrow('too many entries');
    expect(() => readRules(new Uint8Array(8 * 2 ** 20 + 1), 'a.yaml')).toThrow('8 MiB');
    expect(() => readRules(Buffer.from('a:\n  - café', 'latin1'), 'a.yaml')).toThrow('line 2: this is not UTF-8');
    expect(() => readRules(Buffer.from('a: [b]', 'utf16le'), 'a.yaml')).toThrow('not UTF-8');
  });
});

test('a name that looks like a formula is written as text', () => {
  expect(toCsv(randomGame(['=1+1', '@a'], 1))).toMatch(/^row vs column,'=1\+1,'@a\n'=1\+1,/);
});

test('JSON and CSV load back with the same winners, and no note', () => {
  const awkward = fc.constantFrom(
    ...[
      'null',
      '1',
      '0',
      '-1',
      'win',
      'd',
      '__proto__',
      'winner',
      'loser',
      'beats',
      'gesture',
      'total',
      'name',
      'emoji',
      'description',
      'row vs column',
      '```',
      '---|',
      'rock',
      'paper',
      'scissors',
      '=a',
      "'=a",
      "'",
      'a;b;c',
      '石',
      'a b',
    ],
  );
  const typed = fc.stringMatching(/^[a-z,;"'=+@#:-]{1,6}$/);
  const names = fc.uniqueArray(fc.oneof(awkward, typed), { minLength: 2, maxLength: 12 });
  fc.assert(
    fc.property(names, fc.nat(), (gestures, seed) => {
      const rules = randomGame(gestures, seed, true);
      expect(readRules(JSON.stringify(rules), 'a.json', expect.unreachable).toJSON()).toEqual(rules.toJSON());
      expect(readRules(toCsv(rules), 'random.csv', expect.unreachable).toJSON()).toEqual(rules.toJSON());
    }),
    { numRuns: 100 },
  );
});

describe('emoji and description', () => {
  const CLASSIC = 'rock: scissors\npaper: rock\nscissors: paper\n';

  test('are read, and only emoji are inherited', () => {
    const rules = readRules('extends: classic\ndescription: >\n  Two\n  lines\nemoji: {rock: 🪨}', 'a.yaml');
    expect([rules.description, rules.emoji]).toEqual(['Two lines', { rock: '🪨', paper: '✋', scissors: '✌️' }]);
    expect(readRules(JSON.stringify(rules), 'a.json').toJSON()).toEqual(rules.toJSON());
    expect(readRules('extends: classic', 'a.yaml').description).toBeNull();
  });

  test.each([
    ['emoji:\n  rock: stone', 'line 3: "stone" is not one emoji'],
    ['emoji:\n  rock: 🪨\n  paper: 🪨', 'line 4: 🪨 cannot be the emoji of paper'],
    ['emoji:\n  rokc: 🪨', 'line 3: under "emoji": Unknown gesture'],
    ['emoji:\n  rock: [🪨]', 'line 3: expected each gesture with its emoji'],
    ['emoji: [🪨]', 'line 2: expected each gesture with its emoji'],
    ['description: [a]', 'line 2: expected text after "description"'],
    [`description: ${'x'.repeat(201)}`, 'line 2: the description is longer than 200'],
  ])('%j is refused with its line', (text, message) => {
    expect(() => readRules(`extends: classic\n${text}`, 'a.yaml')).toThrow(message);
  });

  test.each(['emoji', 'description'])('%s can be a gesture or a heading in a bare map', (name) => {
    const unbeaten = readRules(`${name}: [rock, paper, scissors]\n${CLASSIC}`, 'a.yaml', expect.unreachable);
    expect(unbeaten.against(0, 1)).toEqual(['rock', 'paper', 'scissors']);
    expect(readRules(CLASSIC.replaceAll('\n', `, ${name}\n`), 'a.yaml').gestures).toContain(name);
    expect(readRules(`${name}:\n${CLASSIC.replace(/^/gm, '  ')}`, 'a.yaml').gestures).toHaveLength(3);
  });

  test("any emoji crosses out a grid's diagonal, even one that the runtime has yet to learn", () => {
    expect(readRules(',a,b\na,\u{1faff},W\nb,L,♔', 'a.csv').judge('a', 'b').outcome).toBe('win');
  });

  test('emoji beside a bare map get a note, since they are read as a gesture', () => {
    const notes = [];
    readRules(`${CLASSIC}emoji: {rock: ✊, paper: ✋, scissors: ✌️}`, 'a.yaml', (note) => notes.push(note));
    expect(notes).toEqual([expect.stringContaining('line 4: "emoji" is read as a gesture')]);
  });
});

describe('published JSON', () => {
  test.each(['"other"', '""', '["x"]', 'null'])('takes the given name over its own, %s', (own) => {
    expect(readPublished(`{"name": ${own}, "extends": "classic"}`, 'mine').name).toBe('mine');
  });

  test.each(['null', '1', '"classic"', '[]', '{}', '{"rock":["scissors"],"paper":["rock"],"scissors":["paper"]}'])(
    '%s is refused in one sentence',
    (json) => {
      const sentences = ['A rule set is a JSON object with "beats", "cycle" or "extends".'];
      expect(() => readPublished(json, 'mine')).toThrow(expect.objectContaining({ name: 'RulesError', sentences }));
    },
  );

  test('is refused when it is too large or too deep', () => {
    const refusal = expect.objectContaining({ name: 'RulesError' });
    expect(() => readPublished(`{"extends": "classic"}${' '.repeat(8 * 2 ** 20)}`, 'mine')).toThrow('8 MiB');
    expect(() => readPublished(`{"beats": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`, 'mine')).toThrow(refusal);
  });
});
