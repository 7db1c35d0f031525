import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { file, rps } from '../support/cli.ts';
import { hasTerminal, terminal } from './terminal.ts';

const letters = (text) => [...text.replace(/[\s,]/g, '')];

test.skipIf(!hasTerminal).each([40, 60, 80])('every table fits %i columns, and loses nothing', async (columns) => {
  const wide = file('wide.yaml', `name: wide\ncycle: [${'石'.repeat(22)}, 紙, はさみ]\neachBeats: next\n`);
  const long = `'exec:while read -r line; do echo rock; done # ${'x'.repeat(70)}'`;
  const tournament = `tournament cycle ${long} --rounds 3 --matches 2 --seed 1 2>/dev/null`;
  for (const line of ['bots', 'rules', 'rules rps-25', `rules ${wide}`, `analyze ${wide}`, tournament]) {
    const [narrow, roomy] = await Promise.all([columns, 500].map((columns) => terminal(line, { columns }).ended));
    expect(narrow.exitCode, narrow.text).toBe(0);
    expect(narrow.text.split('\n').filter((row) => stringWidth(row) > columns)).toEqual([]);
    expect(letters(narrow.text).length).toBeGreaterThanOrEqual(letters(roomy.text).length);
  }
});

test('tied bots share a rank', async () => {
  const { stdout } = await rps(
    'tournament always:well always:paper always:scissors always:rock --rules well --matches 1',
  );
  expect(stdout.match(/^\d/gm)).toEqual(['1', '1', '3', '3']);
});
