// Files as people really save and type them. Most are the ring: ember beats fern, fern tide, and tide ember.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { numbered, randomGame, winners } from '../../test/support/games.ts';
import { builtIn, defineRules } from '../core/index.ts';
import { readRules, toCsv } from './index.ts';

const RING = defineRules({ name: 'ring', cycle: ['ember', 'fern', 'tide'], eachBeats: 'next' });
const WORDS = ',ember,fern,tide\nember,D,W,L\nfern,L,D,W\ntide,W,L,D\n';
const NUMBERS = WORDS.replaceAll('D', '0').replaceAll('W', '1').replaceAll('L', '-1');
const BARE = '{"ember":["fern"],"fern":["tide"],"tide":["ember"]}';

const fixture = (name) => readFileSync(new URL(`../../test/fixtures/rule-files/${name}`, import.meta.url));
const nested = (name) => read(name, `beats:\n${String(fixture(name)).replace(/^/gm, '  ')}`);

/** Without a text, the file is a fixture. */
function read(name, text) {
  const notes = [];
  const content = text ?? fixture(name);
  return Object.assign(
    readRules(content, name, (note) => notes.push(note)),
    { notes },
  );
}

const withColumn = (table, cells) => table.replace(/\n/g, () => `,${cells.shift()}\n`);
const withVerb = (verb) => `{"beats":${BARE.replace(/\[(.*?)\]/g, (_, loser) => `{${loser}:${verb}}`)}}`;
const transpose = (table) => {
  const rows = table
    .trimEnd()
    .split('\n')
    .map((row) => row.split(','));
  return rows[0].map((_, at) => rows.map((row) => row[at]).join()).join('\n');
};
const oneMessage = (text) => new RegExp(`^[^\n]*${text}[^\n]*$`);
const LIST = 'winner,verb,loser\nember,,fern\nfern,,tide\ntide,,ember\n';

describe('the ring', () => {
  test.each([
    ['win-loss-tie.csv'],
    ['unicode-text.txt'],
    ['list.csv'],
    ['a.txt', WORDS.replaceAll(',', '\t')],
    ['a.txt', 'cycle: [\n ember,\n fern,\n tide,\n]\neachBeats: next'],
    ['a.json', Buffer.from(`\ufeff{"beats":${BARE}}`, 'utf16le').swap16()],
    ['a.csv', WORDS.replace(/^(\w*),(.*)/gm, '$2,$1')],
    ['a.csv', NUMBERS.replace(/\d/g, '$&.00E+00')],
    ['a.csv', WORDS.replaceAll('D', 'T')],
    ['a.csv', WORDS.replaceAll('D', 'X')],
    ['a.csv', WORDS.replaceAll('D', 'n/a').replaceAll('W', 'Ｗｏｎ').replaceAll('L', 'lost')],
    ['a.csv', NUMBERS.replaceAll('-1', '0')],
    ['a.csv', 'Loser;Winner\nfern;ember\ntide;fern\nember;tide'],
    ['a.txt', 'My game\n\nwinner\t\tloser\nember\twins\tfern\nfern\tTRUE\ttide\ntide\t\tember'],
    ['a.json', withVerb('1')],
    ['a.json', withVerb('"Win"')],
    ['weaknesses.json', `{"beats":${BARE}}`],
    ['weaknesses.csv', WORDS],
    ['a.csv', `Winner \\ Loser${NUMBERS.replaceAll('-1', '0')}`],
    ['a.csv', `~~~ Mine ~~~\n| v2 |\nWinner,Loser\n${WORDS}`],
    ['a.yaml', '# see https://example.org // here\nbeats:\n ember: fern\n fern: tide\n tide: ember'],
    ['counters.csv', NUMBERS.replaceAll('-1', '0')],
    ['a.csv', WORDS.replaceAll(',', '|')],
    ['a.csv', LIST.replaceAll('\n', '\n\n')],
    ['a.csv', `Attacker${WORDS}`],
  ])('%s %j', (name, text) => {
    const rules = read(name, text);
    expect([winners(rules), rules.notes]).toEqual([winners(RING), []]);
    expect(rules.judge('ember', 'fern').reason).toBe(`Ember ${name === 'list.csv' ? 'scorches' : 'beats'} fern`);
  });

  test.each([
    ['notes.csv', undefined, 'line 1: the column "Notes" is passed over'],
    ['a.csv', withColumn(WORDS, ['dynamite', '', '', '']), '"dynamite"'],
    ['a.csv', withColumn(WORDS, ['', 'redraw', '', '']), 'line 2: a column with no name'],
    ['a.csv', `${WORDS}Art,done,todo,todo`, 'line 5: the row "Art"'],
    ['a.csv', withColumn(NUMBERS, ['Cost', 1, 2, 1]), '"Cost"'],
    ['a.csv', withColumn(WORDS, ['Wins', 2, 2, 2]), '"Wins"'],
    ['legend.csv', undefined, 'line 1: the column "Key" is passed over, as it stands apart'],
    ['a.csv', withColumn(WORDS, ['Clé,', 'W,', 'L,', 'D,']).replace(/^(.*),(.*),$/gm, '$2,,$1'), '"Clé"'],
    ['a.csv', `${WORDS}\nKey,W,L,D`, 'the row "Key"'],
    ['a.csv', `${NUMBERS},,,\nTotal,0,0,0`, 'the row "Total"'],
    ['a.csv', withColumn(LIST, [',Key', ',win', ',lose', ',draw']), '"Key"'],
    ['a.csv', `${LIST}\nTotal,,3`, 'line 6: the row "Total, 3"'],
    ['a.csv', 'winner,loser\nember,fern\nfern,tide\ntide,ember\n\nember,a hot coal', 'a hot coal'],
    ['a.csv', `${WORDS}W,win`, 'the row "W"'],
    ['a.csv', `${WORDS}ember,a hot coal`, 'line 5: the row "ember"'],
    ['a.csv', `${WORDS}dynamite`, '"dynamite"'],
    ['a.csv', '#,,ember,fern,tide\n1,ember,D,W,L\n2,fern,L,D,W\n3,tide,W,L,D', '"#"'],
    ['a.csv', 'winner,loser,why\nember,fern,it burns\nfern,tide,\ntide,ember,', '"why"'],
  ])('%s %j, with a word about what is left out', (name, text, note) => {
    const rules = read(name, text);
    expect([winners(rules), rules.notes]).toEqual([winners(RING), [expect.stringContaining(note)]]);
  });
});

test.each([
  ['totals.csv', undefined, /"Total" .* totals/],
  ['a.csv', `${withColumn(WORDS, ['合計', 0, 0, 0])}合計,0,0,0,`, /"合計" .* totals/],
  ['a.csv', ',a,b,c,sum\na,0,1,0,1\nb,0,0,1,1\nc,1,0,0,1\nsum,1,1,1,3', /"sum" .* totals/],
  ['a.csv', `${withColumn(WORDS, ['Wins', 1, 1, 1])}Wins`, /"Wins" .* totals/],
  ['a.csv', `${withColumn(NUMBERS, ['Wins', 1, 1, 1])}Wins,1,1,1`, /"Wins" .* totals/],
  [
    'forgotten-column.csv',
    undefined,
    oneMessage('line 5: the row "Bomb" holds results, but has no column.*gesture.*totals'),
  ],
  ['a.csv', transpose(`${NUMBERS}💣,1,1,1`), oneMessage('the column "💣" holds results, but has no row')],
  ['a.csv', `${NUMBERS}Summe,0,0,0`, oneMessage('the row "Summe" holds results')],
  ['a.csv', `${NUMBERS}bomb,1,1,1`.replaceAll('\n', '\r\r\n'), 'the row "bomb" holds results'],
  ['a.csv', `${WORDS}\n${WORDS}`, 'the row "ember" is repeated'],
  ['list-with-total.csv', undefined, oneMessage('line 5: the row "Total, 3"')],
  ['a.csv', LIST.replace('\n', '\n合計,3,3\n').replaceAll(',', ';'), oneMessage('line 2: the row "合計')],
  ['header-only.csv', undefined, 'has no rows'],
  ['a.csv', ';ember;fern;tide\n;;;\n', 'has no rows'],
  ['a.yaml', 'description: My game\nrock: [scissors]', 'indented under "beats"'],
  ['todo.yaml', undefined, oneMessage('{"beats": {"rock"')],
  ['a.yaml', 'title: Mine\nauthor: me', oneMessage('{"beats": {"rock"')],
  ['no-braces.json', undefined, oneMessage('put { } around it')],
  ['a.json', '"ember":"fern",\n"fern":"tide",\n"tide":"ember"', oneMessage('put { } around it')],
  ['a.json', '"name": "mine",\n"extends": "classic"', oneMessage('put { } around it')],
  ['a.csv', 'Type,a,b,c\na,1,2,0.5\nb,0.5,1,2\nc,2,0,1', oneMessage('no weights')],
  ['a.yaml', 'one:\n  a: {b: cuts}\ntwo:\n  b: {a: cuts}', oneMessage('2 rule sets')],
  ['a.csv', `${WORDS}dynamite,1,1,-1`, 'the row "dynamite" holds results'],
  ['a.csv', 'winner,loser,result\na,b,draw', 'is not a win'],
  ['a.json', '{"gestures":[{"name":"a","beats":["b"]}]}', /list of names.*"rock": \[/],
  ['ones-and-zeros.csv', undefined, /line 2: "0" under "Tide" .* W, L and D/],
  ['a.csv', ',a,b\na,,T\nb,,', 'T is a tie'],
  ['windows-1252.csv', undefined, /line 1: .*"CSV UTF-8"/],
  ['workbook.xlsx', undefined, /workbook.*"CSV UTF-8"/],
  ['a.xls', Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0, 0), /workbook.*"CSV UTF-8"/],
  ['a.csv', ',????,???\n????,D,W\n???,L,D', '"CSV UTF-8"'],
  ['table.md', undefined, /Markdown table.*,rock,paper/],
  ['bullets.md', undefined, /sentences.*"rock": \[/],
  ['a.md', 'Rules:\n- Ember burns fern\n- Fern drinks tide', 'does not say who beats whom'],
  ['a.md', '# Mine\n* Ember burns fern\n* Fern drinks tide', 'line 2: this is a bulleted'],
  ['a.txt', 'Ember burns fern.\nFern drinks tide.', 'plain text'],
  ['nested.json', undefined, /record .*"beats".*"rock": \[/],
  ['a.json', BARE.replace(/\[.*?\]/g, '{"schlägt":$&}'), /record .*"schlägt"/],
  ['a.json', '[{"winner":"a","loser":"b"}]', 'records'],
  ['a.json', '{"moves":[{"name":"a","win":["b"]},{"name":"b","win":[]}]}', /"rock": \[/],
  ['a.yaml', `Here:\n\`\`\`json\n${BARE}\n\`\`\``, 'line 2: this is a Markdown code fence'],
  ['a.yaml', 'beats:\n\tember: [fern]\n\tfern:\n\t\t- tide', 'line 2: indent with spaces'],
  ['a.yaml', 'ember:\n\t- fern\nfern:\n\t- tide', 'line 2: indent with spaces'],
  ['a.json', '{"a":["b"], // mine\n"b":[]}', 'line 1: a rule file has no //'],
  ['a.json', `/* mine */\n${BARE}`, 'no // or /* comments'],
  ['a.yaml', 'a: b // mine', 'no //'],
  ['a.csv', withColumn(WORDS, ['dynamite', 'L', 'W', 'W']), 'the column "dynamite" holds results, but has no row'],
  ['a.csv', `${NUMBERS}dynamite,1,-1,-1`, 'the row "dynamite" holds results, but has no column'],
  ['a.csv', 'winner,verb,loser\n,burns,tide', 'needs both'],
  ['a.csv', 'a,0.5,0.4,0.6\nb,0.6,0.5,0.4\nc,0.4,0.6,0.5', 'no header'],
  ['a.csv', ',a,b\na,0,0.5\nb,2,0', '"0.5" under "b" is not a result'],
  ...['false', '0', '-1', '2', '0.5', '"L"', '"tie"', '"×"'].map((verb) => [
    'a.json',
    `{"a":{"b":${verb}}}`,
    'is not a win',
  ]),
])('%s %j is refused', (name, text, message) => {
  expect(() => read(name, text)).toThrow(message);
});

test('what is named for a key is not taken for a gesture that beats all the others', () => {
  expect(() => read('a.yaml', 'gestures: [a, b]\na: [b]')).toThrow('indented under "beats"');
  const text = 'name: [rock, paper]\nrock: [scissors]\npaper: [rock]\nscissors: [paper, name]';
  expect(read('a.yaml', text).gestures).toEqual(['name', 'rock', 'paper', 'scissors']);
});

test('totals never pass for a gesture, whatever the game and whether they come first or last', () => {
  fc.assert(
    fc.property(fc.integer({ min: 3, max: 7 }), fc.nat(), fc.boolean(), fc.boolean(), (size, seed, isFirst, isHalf) => {
      const { gestures, payoffs } = randomGame(numbered(size), seed, true);
      const sum = (cells) => cells.reduce((total, cell) => total + Number(cell), 0);
      const insert = (cells, cell) => cells.toSpliced(isFirst ? 0 : size, 0, cell);
      const body = gestures.map((_, a) => gestures.map((_, b) => (isHalf && b < a ? '' : payoffs[a * size + b])));
      const rows = body.map((row) => insert(row, sum(row)));
      const all = insert(
        rows,
        rows[0].map((_, b) => sum(rows.map((row) => row[b]))),
      );
      const names = insert(gestures, 'Итого');
      const text = [['', ...names], ...all.map((row, at) => [names[at], ...row])].join('\n');
      expect(() => read('a.csv', text)).toThrow(/"Итого" .* totals/);
    }),
  );
});

test('a gesture that draws with everything is kept when it is written in words', () => {
  const rules = read('a.csv', `${withColumn(WORDS, ['pass', 'D', 'D', 'D'])}pass,D,D,D,D`);
  expect([rules.gestures.at(-1), rules.notes]).toEqual(['pass', []]);
});

test('only an outermost row and column, over three or more gestures, can be totals', () => {
  expect(winners(read('middle-rung.csv'))).toEqual(['king>knight', 'king>pawn', 'knight>pawn']);
  expect(read('a.csv', ',a,c,b\na,0,1,1\nc,-1,0,-1\nb,-1,1,0').gestures).toHaveLength(3);
  expect(read('a.csv', ',a,pass,b,c\na,0,0,1,-1\npass,0,0,0,0\nb,-1,0,0,1\nc,1,0,-1,0').gestures).toHaveLength(4);
});

test('no verb is refused for its meaning', () => {
  const rules = read('races-by.yaml');
  expect([winners(rules), rules.judge('ember', 'fern').reason]).toEqual([winners(RING), 'Ember races by fern']);
  expect(read('a.csv', 'winner,verb,loser\na,loses to,b').judge('a', 'b').reason).toBe('A loses to b');
});

test("a verb that starts with the winner's name and holds the loser's is the whole sentence", () => {
  expect(read('sentences.yaml').judge('ember', 'fern').reason).toBe('Ember scorches fern');
  expect(read('sentences.yaml').judge('tide', 'fern').reason).toBe('Fern drinks the tide');
});

test('a gesture that beats all the others is not taken for a count of wins', () => {
  const text = `${withColumn(NUMBERS, ['bomb', -1, -1, -1])}bomb,1,1,1,0`;
  for (const table of [text, text.replaceAll('-1', '0')]) expect(read('a.csv', table).against(3, 1)).toHaveLength(3);
});

test('a built-in rule set reads from a table of numbers with old Mac line ends', () => {
  for (const rules of ['well', 'fire-water', 'rps-15'].map(builtIn)) {
    const text = toCsv(rules).replace(/\b(win|lose|draw)\b/g, (word) => ({ win: 1, lose: -1, draw: 0 })[word]);
    expect(winners(read('a.csv', text.replaceAll('\n', '\r')))).toEqual(winners(rules));
  }
});

test('names match across skin tone and width, and no further', () => {
  expect(nested('hands.json').judge('👊🏾', '✌🏻').outcome).toBe('win');
  const rules = read(
    'a.yaml',
    'beats: {グー: [ﾁｮｷ, x²], チョキ: [ＸＬ, x²], xl: [ｸﾞｰ, x²], x2: [グー, チョキ, xl, x²]}',
  );
  expect(rules.gestures).toHaveLength(5);
});

test('a verb that holds $winner is the whole sentence', () => {
  expect(nested('russian.yaml').judge('змея', 'сова').reason).toBe('Сова хватает змею');
  expect(read('a.yaml', 'beats: {a: {b: $loser is crushed by $winner}}').judge('a', 'b').reason).toBe(
    'B is crushed by a',
  );
});

test('CSV starts with the mark that Excel needs, only if a name is not ASCII', () => {
  expect([toCsv(RING)[0], toCsv(nested('russian.yaml'))[0]]).toEqual(['r', '\ufeff']);
});
