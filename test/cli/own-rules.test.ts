import { expect, test } from 'vitest';
import { chooseRules, explainOwnRefusal, isPlayedUnder } from '../../src/cli/game/chosen-rules.ts';
import { ADMIN_KEY, backend, memory, refused, serve } from '../support/backend.ts';
import { file, rps, rpsJson } from '../support/cli.ts';
import { codeIn, piped } from './piped.ts';
import { hasTerminal, home, terminal } from './terminal.ts';

const ELEMENTS = { name: 'elements', cycle: ['fire', 'grass', 'water'], eachBeats: 'next' };
const REVERSED = { ...ELEMENTS, eachBeats: 'previous' };
const saved = (rules) => file('game.json', JSON.stringify(rules));

test("a file is played against a bot and resumed, and a guest's pipe is shown a host's", async () => {
  const server = await backend(await memory(), { adminKey: ADMIN_KEY });
  const [env, rules] = [home(), `--rules ${saved(ELEMENTS)}`];
  const play = async (options, input, who = env) => (await piped(server.url, options, input, who).ended).stdout;
  await play(`${rules} --rounds 2 --bot random`, 'fire\n');
  expect(await play(rules, 'water\n')).toMatch(/Resuming[\s\S]*Round 2[\s\S]*own rules counts in no record/);

  const code = codeIn(await play(`${rules} --pick loser`, 'q\n'));
  await server.admin.publishRules('elements', REVERSED);
  expect(await play(`--join ${code}`, 'q\n', home())).toMatch(/host's own rules[\s\S]*\nfire +grass\n/);
  expect((await server.watcher.preview(code)).seats).toHaveLength(2);
});

test('a file gives way to the rule set that is offered under its name, with a warning if they differ', async () => {
  const server = await backend(await memory(), { adminKey: ADMIN_KEY });
  for (const name of ['elements', 'v1.2']) await server.admin.publishRules(name, ELEMENTS);
  expect(await chooseRules(server.watcher, { rules: 'v1.2' })).toEqual({ name: 'v1.2' });
  expect(await chooseRules(server.watcher, { rules: saved(ELEMENTS), quick: true })).toEqual({ name: 'elements' });
  const { stdout, stderr } = await piped(server.url, `--rules ${saved(REVERSED)} --invite`, 'q\n').ended;
  expect(stderr).toContain(`you will play the server's`);
  expect((await server.watcher.preview(codeIn(stdout))).ownRules).toBe(false);
});

test('a match is resumed neither by an edited file nor by a name alone', async () => {
  const me = await (await backend(await memory())).player();
  const match = await me.createMatch({ ownRules: ELEMENTS });
  const fits = async (rules) => isPlayedUnder(me, match, await chooseRules(me, { rules }));
  const choices = [saved(ELEMENTS), undefined, saved(REVERSED), 'elements'];
  expect(await Promise.all(choices.map(fits))).toEqual([true, true, false, false]);
});

test('a file that cannot be sent is told why', async () => {
  const me = await (await backend(await memory(), { ownRules: false })).player();
  await expect(chooseRules(me, { rules: saved(ELEMENTS), quick: true })).rejects.toThrow('with --invite');
  await expect(chooseRules(me, { rules: saved({ extends: 'rps-25' }) })).rejects.toThrow('this has 25');
  const send = (ownRules) => me.createMatch({ ownRules }).catch(explainOwnRefusal);
  await expect(send(ELEMENTS)).rejects.toThrow('leave out --server');
  await expect(send({ ...ELEMENTS, description: 'x'.repeat(17_000) })).rejects.toThrow('Shorten');
});

test.skipIf(!hasTerminal)("a terminal takes a seat under a host's rules only after a yes", async () => {
  const server = await backend(await memory());
  const host = await server.player();
  const { id, you } = await host.createMatch({ ownRules: ELEMENTS, firstTo: 1 });
  const answer = async (keys) => {
    const game = terminal(`play --server ${server.url} --join ${you.invite}`);
    await game.shows('Type yes to join');
    game.type(keys);
    return game;
  };
  expect((await (await answer('no\r')).ended).text).toMatch(/host's own rules[\s\S]*You have not joined/);
  expect((await host.match(id)).status).toBe('waiting');
  const game = await answer('yes\r');
  await game.shows('Round 1');
  game.type('water\r');
  await host.move(id, 1, 'fire');
  expect((await game.ended).text).toContain('Water beats fire');
});

test('RPS_NO_OWN_RULES and its option each turn them off', async () => {
  const servers = [
    serve(':memory:', ['--no-own-rules']),
    serve(':memory:', [], { shell: 'export RPS_NO_OWN_RULES=1' }),
  ];
  for (const server of await Promise.all(servers)) {
    expect(await refused((await server.player()).createMatch({ ownRules: ELEMENTS }))).toBe('forbidden');
  }
});

test('rps analyze says which pairs to turn round, or what would help', async () => {
  const ladder = saved({ beats: { a: ['b', 'c'], b: ['c'] } });
  expect((await rps(`analyze ${ladder}`)).stdout).toMatch(/turn 1 pair round, so that:\n {2}c beats a$/);
  expect((await rpsJson(`analyze ${ladder}`)).rebalance).toEqual([{ winner: 'c', loser: 'a' }]);
  expect((await rps('analyze well')).stdout).toContain('one more gesture');
});
