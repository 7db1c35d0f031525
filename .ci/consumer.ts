// Uses every entry point as an installed package.
import assert from 'node:assert/strict';
import { defineRules, judge, type Outcome, type SeatView, startMatch, viewFor } from 'throwdown';
import { analyze } from 'throwdown/analysis';
import { simulate } from 'throwdown/arena';
import { always } from 'throwdown/bots';
import { Admin, Client, type RuleSet } from 'throwdown/client';
import { readRules } from 'throwdown/rulefile';
import { startServer } from 'throwdown/server';

const outcome: Outcome = judge('rock', 'scissors').outcome;
assert.equal(outcome, 'win');
// @ts-expect-error: a gesture is a name.
assert.throws(() => judge(1, 2));

const view: SeatView = viewFor(startMatch({ firstTo: 1 }), 1);
assert.deepEqual(view.moved, [false, false]);

const rules = readRules('extends: classic', 'mine.yaml');
assert.equal(analyze(rules).balanced, true);
assert.equal((await simulate({ rules, bots: [always('rock'), always('rock')], rounds: 3, seed: 1 })).draws, 3);

const server = await startServer({ port: 0, rules: [rules], logLevel: 'silent', adminKey: 'k'.repeat(32) });
assert.deepEqual((await new Admin(server.url, 'k'.repeat(32)).results()).items, []);
assert.equal((await new Client(server.url).judge('rock', 'paper', 'mine')).outcome, 'lose');
const served: RuleSet = await new Client(server.url).rules('mine');
assert.equal(defineRules(served).judge('rock', 'paper').reason, 'Paper covers rock');
assert.match(await (await fetch(server.url)).text(), /<title>Throwdown/);
await server.close();
