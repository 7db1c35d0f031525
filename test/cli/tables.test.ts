import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { file, rps } from '../support/cli.ts';
import { hasTerminal, terminal } from './terminal.ts';

const letters = (text) => [...text.replace(/[\s,]/g, '')];

const wideRules = () => file('wide.yaml', `name: wide\ncycle: [${'石'.repeat(22)}, 紙, はさみ]\neachBeats: next\n`);
const LONG_BOT = `'exec:while read -r line; do echo rock; done # ${'x'.repeat(70)}'`;

test.skipIf(!hasTerminal).each([
  ['the bots', () => 'bots'],
  ['the rule sets', () => 'rules'],
  ['many gestures', () => 'rules rps-25'],
  ['wide letters', () => `rules ${wideRules()}`],
  ['an analysis', () => `analyze ${wideRules()}`],
  ['a tournament', () => `tournament cycle ${LONG_BOT} --rounds 3 --matches 2 --seed 1 2>/dev/null`],
])('the table of %s fits 40, 60 and 80 columns, and loses nothing', async (_, prepare) => {
  const line = prepare();
  const roomy = await terminal(line, { columns: 500 }).ended;
  for (const columns of [40, 60, 80]) {
    const narrow = await terminal(line, { columns }).ended;
    expect(narrow.exitCode, narrow.text).toBe(0);
    const tooWide = narrow.text.split('\n').filter((row) => stringWidth(row) > columns);
    expect(tooWide, `${columns} columns`).toEqual([]);
    expect(letters(narrow.text).length, `${columns} columns`).toBeGreaterThanOrEqual(letters(roomy.text).length);
  }
});

test('tied bots share a rank', async () => {
  const { stdout } = await rps(
    'tournament always:well always:paper always:scissors always:rock --rules well --matches 1',
  );
  expect(stdout.match(/^\d/gm)).toEqual(['1', '1', '3', '3']);
});
