// Holds each folder of src/ to the list of what it may import. Paths are resolved, so nesting hides nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';

/** An entry is a folder or a file under src/, or `node:` for Node's own modules. Without that, a layer runs in a browser. */
const MAY_IMPORT = {
  core: [],
  rulefile: ['core'],
  analysis: ['core'],
  protocol: ['core'],
  bots: ['analysis', 'core'],
  client: ['protocol'],
  web: ['client', 'protocol', 'analysis', 'core'],
  arena: ['bots', 'analysis', 'core', 'node:'],
  store: ['core', 'node:'],
  backend: ['store', 'protocol', 'bots', 'core', 'node:'],
  server: ['backend/backend.ts', 'protocol', 'core', 'node:'],
  cli: ['server', 'store', 'client', 'arena', 'bots', 'analysis', 'rulefile', 'core', 'node:'],
};

const root = process.argv[2] ?? 'src';
const files = readdirSync(root, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
for (const file of files.filter((file) => /(?<!\.test)\.[cm]?[jt]sx?$/.test(file))) {
  const [layer] = file.split('/');
  const allowed = [layer, ...(MAY_IMPORT[layer] ?? [])];
  for (const [, name] of readFileSync(join(root, file), 'utf8').matchAll(/\b(?:from |import[ (]\s*)['"`]([^'"`]+)/g)) {
    const target = isBuiltin(name) ? 'node:' : name.startsWith('.') && posix.join(posix.dirname(file), name);
    if (!target || allowed.some((entry) => `${target}/`.startsWith(`${entry}/`))) continue;
    console.error(`${posix.join(root, file)} imports ${name}, but may import only: ${allowed.join(', ')}`);
    process.exitCode = 1;
  }
}
