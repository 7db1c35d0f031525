// Holds the tables under "Exports" in docs/library.md to what the package exports.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { API } from 'typescript/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT } from './support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');

/** The declaration file of each entry point, by the name that a program imports. */
const entryPoints = new Map(
  Object.entries(JSON.parse(read('package.json')).exports)
    .filter(([, file]) => file.endsWith('/index.js'))
    .map(([path, file]) => [path.replace('.', 'throwdown'), join(ROOT, file.replace(/\.js$/, '.d.ts'))]),
);

/** The names in the first column of the table under each entry point's heading. */
const documented = new Map(
  read('docs/library.md')
    .split(/^(?=#+ )/m)
    .flatMap((section) => {
      const entryPoint = section.match(/^### `(throwdown[^`]*)`/)?.[1];
      return entryPoint ? [[entryPoint, namesInTable(section)]] : [];
    }),
);

function namesInTable(section) {
  const firstCells = [...section.matchAll(/^\|([^|]*)\|/gm)].map(([, cell]) => cell);
  // A name may be followed by its parameters, as in `judge(player, opponent)` and `List<T>`.
  return firstCells.flatMap((cell) => [...cell.matchAll(/`(\w+)[^`]*`/g)].map(([, name]) => name));
}

// The compiler is asked, because importing a module would show its values but not its types.
let compiler = null;
let program = null;
beforeAll(() => {
  compiler = new API({ cwd: ROOT });
  program = compiler.createProgram([...entryPoints.values()], {});
});
afterAll(() => compiler.close());

function namesExportedBy(file) {
  const { checker } = program.getProject();
  const moduleSymbol = checker.getSymbolAtLocation(program.getSourceFile(file));
  return checker.getExportsOfModule(moduleSymbol).map(({ name }) => name);
}

test('the docs have a table for each entry point, and for no other', () => {
  expect([...documented.keys()].sort()).toEqual([...entryPoints.keys()].sort());
});

test.each([...entryPoints])('the docs list exactly what %s exports', (entryPoint, file) => {
  const exported = namesExportedBy(file);
  const listed = documented.get(entryPoint) ?? [];
  expect({
    undocumented: exported.filter((name) => !listed.includes(name)),
    notExported: listed.filter((name) => !exported.includes(name)),
  }).toEqual({ undocumented: [], notExported: [] });
});
