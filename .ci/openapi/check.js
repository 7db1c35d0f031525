// Checks that the served OpenAPI document is valid, and that what two public generators make from it works.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Validator } from '@seriousme/openapi-schema-validator';
import generate, { astToString } from 'openapi-typescript';
import { startServer } from '../../dist/server/index.js';

const adminKey = 'k'.repeat(32);
const server = await startServer({ port: 0, db: ':memory:', logLevel: 'silent', adminKey });
const document = await (await fetch(`${server.url}/openapi.json`)).json();

assert.deepEqual(await new Validator().validate(structuredClone(document)), { valid: true });
for (const operation of Object.values(document.paths).flatMap(Object.values)) assert.ok(operation.operationId);
for (const [name, schema] of Object.entries(document.components.schemas)) {
  assert.doesNotMatch(JSON.stringify(schema), /prefixItems|anyOf/, `${name} has a tuple or a loose union`);
  assert.equal(schema.additionalProperties === false, name.endsWith('Input'), `${name}: only requests are closed`);
}

mkdirSync('build', { recursive: true });
writeFileSync(
  'build/api.ts',
  `${astToString(await generate(document))}
  declare const match: operations['move']['responses'][200]['content']['application/json'];
  export const winner: number | null | undefined = match.last?.winner;
  // @ts-expect-error: the types are real ones, not "any".
  export const wrong: number = match.seats[0].name;`,
);
execFileSync('node_modules/.bin/tsc', ['--strict', '--noEmit', '--typeRoots', 'build', 'build/api.ts'], {
  stdio: 'inherit',
});

const run = async (...command) => (await promisify(execFile)(command[0], command.slice(1))).stdout;
const nswag = 'node_modules/nswag/bin/binaries/Win';
writeFileSync('build/openapi.json', JSON.stringify(document));
await run(
  'mono',
  `${nswag}/NSwag.exe`,
  'openapi2csclient',
  '/input:build/openapi.json',
  '/output:build/Client.cs',
  '/namespace:Generated',
);
copyFileSync(`${nswag}/Newtonsoft.Json.dll`, 'build/Newtonsoft.Json.dll');
const references =
  'build/Newtonsoft.Json.dll,System.Net.Http,System.Runtime.Serialization,System.ComponentModel.DataAnnotations';
await run('mcs', `-r:${references}`, '-out:build/play.exe', 'build/Client.cs', 'Generated.cs');
assert.equal(await run('mono', 'build/play.exe', server.url, adminKey), 'Finished 1 2 1 1\n');
await server.close();
console.log("The OpenAPI document is valid, its generated types compile, and NSwag's client plays a match.");
