import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../support/cli.ts';

test('the layer check names each import that its layer may not make, at any depth', async () => {
  const forbidden = {
    'core/a.ts': '../server/routes/play.ts',
    'rulefile/a.ts': 'node:fs',
    'analysis/a.ts': '../bots/champion/game.ts',
    'protocol/a.ts': './../backend/backend.ts',
    'bots/champion/a.ts': '../../arena/index.ts',
    'client/a.ts': '../core/index.ts',
    'web/components/a.tsx': '../../store/store.ts',
    'arena/a.ts': '../web/main.tsx',
    'store/postgres/a.ts': '../../backend/match/record.ts',
    'backend/ledger/a.ts': '../../server/limits.ts',
    'backend/match/a.ts': '../ledger/ledger.ts',
    'server/routes/a.ts': '../../backend/match/record.ts',
    'cli/a.ts': '../web/components/board.tsx',
    'newcomer/a.ts': '../core/index.ts',
  };
  const root = scratch();
  for (const [file, name] of Object.entries({ ...forbidden, 'server/b.ts': '../backend/backend.ts' })) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(
      join(root, file),
      file.startsWith('cli') ? `import('${name}');` : `import type { A } from '${name}';`,
    );
  }
  const { exitCode, stderr } = await execa('node', ['.ci/layers.js', root], { cwd: ROOT, reject: false });
  const named = stderr.split('\n').map((line) => line.slice(root.length + 1).split(' ')[0]);
  expect([exitCode, named.sort()]).toEqual([1, Object.keys(forbidden).sort()]);
});
