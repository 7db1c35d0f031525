// Holds each folder of src/ to the list of what it may import. Paths are resolved, so nesting hides nothing.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix, sep } from 'node:path';

/** An entry is a folder or a file under src/, or `node:` for Node's own modules. Without that, a layer runs in a browser. */
const MAY_IMPORT = {
  core: [],
  scheduling: ['node:'],
  rulefile: ['core'],
  analysis: ['core'],
  protocol: ['core'],
  bots: ['analysis', 'core'],
  client: ['protocol'],
  web: ['client', 'protocol', 'analysis', 'rulefile', 'core'],
  arena: ['bots', 'analysis', 'core', 'node:'],
  store: ['scheduling', 'core', 'node:'],
  backend: ['store', 'protocol', 'bots', 'analysis', 'rulefile', 'scheduling', 'core', 'node:'],
  server: ['backend/backend.ts', 'protocol', 'scheduling', 'core', 'node:'],
  cli: ['server', 'store', 'client', 'arena', 'bots', 'analysis', 'rulefile', 'core', 'node:'],
};

/** Inside the backend, each of these folders may import only those after it. */
const BACKEND_FOLDERS = [
  ...['api', 'upkeep', 'live', 'clocks', 'house', 'ledger', 'commands'],
  ...['views', 'results', 'settings', 'rules', 'players', 'match'],
];

/** Why a file may not import a target, if it may not. Both are paths under src/. */
function objection(file, target) {
  const [layer, folder] = file.split('/');
  const allowed = [layer, ...(MAY_IMPORT[layer] ?? [])];
  if (!allowed.some((entry) => `${target}/`.startsWith(`${entry}/`))) return `may import only: ${allowed.join(', ')}`;

  const [targetLayer, targetFolder] = target.split('/');
  const foldersAbove = BACKEND_FOLDERS.slice(0, Math.max(0, BACKEND_FOLDERS.indexOf(folder)));
  const pointsUp = layer === 'backend' && targetLayer === 'backend' && foldersAbove.includes(targetFolder);
  return pointsUp ? `${targetFolder}/ is above ${folder}/` : undefined;
}

const root = process.argv[2] ?? 'src';
const files = readdirSync(root, { recursive: true }).map((file) => file.replaceAll(sep, '/'));
for (const file of files.filter((file) => /(?<!\.test)\.[cm]?[jt]sx?$/.test(file))) {
  for (const [, name] of readFileSync(join(root, file), 'utf8').matchAll(/\b(?:from |import[ (]\s*)['"`]([^'"`]+)/g)) {
    const target = isBuiltin(name) ? 'node:' : name.startsWith('.') && posix.join(posix.dirname(file), name);
    const reason = target && objection(file, target);
    if (!reason) continue;
    console.error(`${posix.join(root, file)} imports ${name}, but ${reason}`);
    process.exitCode = 1;
  }
}
