import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tools } from '../support/backend.ts';
import { ROOT } from '../support/cli.ts';
import { csharp, run } from './programs.ts';

test.skipIf(!tools.mono)("the C# client compiles among a game's names, and link.xml covers its JSON", async () => {
  const [taken, tokens, ...serialised] = await run('mono', [await csharp('test/clients/engines')]);
  expect([taken, tokens]).toEqual(['taken from the game: 0', 'tokens: ,,token,,kept']);

  const linkXml = readFileSync(join(ROOT, 'clients/csharp/link.xml'), 'utf8');
  const namespaces = new Set(serialised.map((line) => line.replace('serialised: ', '')));
  expect(namespaces).toContain('Throwdown');
  for (const assembly of ['Assembly-CSharp', 'Assembly-CSharp-firstpass']) {
    const entry = linkXml.match(`<assembly fullname="${assembly}" ignoreIfMissing="1">[^]*?</assembly>`)?.[0];
    for (const name of namespaces) expect(entry).toContain(`<namespace fullname="${name}" preserve="all" />`);
  }
});
