// Checks that the served OpenAPI document is valid, and that a public generator makes types from it that compile.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { Validator } from '@seriousme/openapi-schema-validator';
import generate, { astToString } from 'openapi-typescript';
import { startServer } from '../../dist/server/index.js';

const server = await startServer({ port: 0, db: ':memory:', logLevel: 'silent' });
const document = await (await fetch(`${server.url}/openapi.json`)).json();
await server.close();

assert.deepEqual(await new Validator().validate(structuredClone(document)), { valid: true });
for (const operation of Object.values(document.paths).flatMap(Object.values)) assert.ok(operation.operationId);
for (const [name, schema] of Object.entries(document.components.schemas)) {
  assert.doesNotMatch(JSON.stringify(schema), /prefixItems/, `${name} has a tuple`);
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
console.log('The OpenAPI document is valid, and its generated types compile.');
