import { join } from 'node:path';
import { execa } from 'execa';
import Database from 'libsql';
import { beforeAll, expect, test } from 'vitest';
import { Admin } from '../dist/client/index.js';
import { ADMIN_KEY, backend, playRound, sqlite } from './support/backend.ts';
import { ROOT, scratch } from './support/cli.ts';

beforeAll(() => execa('node_modules/.bin/tsc', ['-p', 'examples/studio'], { cwd: ROOT }).then(() => {}));

async function start() {
  const { ChatBot } = await import(join(ROOT, 'build/studio/bot.js'));
  const server = await backend(await sqlite(), { adminKey: ADMIN_KEY, keepDays: 1 });
  const [said, file] = [[], await sqlite()];
  // The example imports the built client, which does not know the errors of the one in src/ as its own.
  const admin = new Admin(server.url, ADMIN_KEY);
  return { server, admin, said, newBot: () => new ChatBot(admin, 'club', (line) => said.push(line), file, 10) };
}

test('the bot pays once through repeats, a restart and a stale cursor, and shows its leaders', async () => {
  const { server, said, newBot } = await start();
  let bot = newBot();
  async function duel(message) {
    await Promise.all([bot.duel(message, 'amber', 'blue'), bot.duel(message, 'amber', 'blue')]);
    await bot.play('amber', 'rock');
    await bot.play('blue', 'paper');
  }
  await duel('one');
  await Promise.all([bot.collect(0), newBot().collect(0)]);
  await duel('unread and then dropped');
  server.jump(86_400);
  await server.pass(1);
  await duel('three');
  bot = newBot();
  for (const _ of [1, 2]) await bot.collect(0);
  await bot.showLeaders();
  expect([bot.coins('blue'), bot.coins('amber')]).toEqual([20, 0]);
  expect(said.filter((line) => !line.startsWith('Round'))).toEqual([
    ...Array(2).fill('amber v blue: blue wins by score.'),
    expect.stringMatching(/^1\. blue/),
    expect.stringMatching(/^2\. amber/),
  ]);
});

test('its knockout gets past one no-show and past two', async () => {
  const { server, said, newBot } = await start();
  const bot = newBot();
  const playing = async () =>
    (await server.admin.listMatches({ status: ['playing'] })).items.map(({ accounts }) => accounts.join('')).sort();
  const cup = bot.knockout('cup', [...'abcdef']);
  await expect.poll(playing).toEqual(['bc', 'ef']);
  await bot.play('c', 'rock');
  await server.pass(10);
  await expect.poll(playing).toEqual(['ac']);
  await Promise.all([bot.play('a', 'rock'), bot.play('c', 'paper')]);
  await expect.poll(playing).toEqual(['cd']);
  await Promise.all([bot.play('c', 'rock'), bot.play('d', 'paper')]);
  expect(said.filter((line) => !line.startsWith('Round')).toSorted()).toEqual(
    ['a meets c', 'b meets c', 'c meets d', 'e meets f'].map((pairing) => `In the cup, ${pairing}.`),
  );
  expect([await cup, await bot.knockout('cup', [...'abcdef'])]).toEqual(['d', 'd']);
});

test('someone with several duels says which, and a draw calls for another move', async () => {
  const { said, newBot } = await start();
  const bot = newBot();
  for (const [at, opponent] of ['blue', 'coral', 'coral'].entries()) await bot.duel(`duel ${at}`, 'amber', opponent);
  await bot.play('amber', 'rock');
  await bot.play('amber', 'paper', 'coral#2');
  await bot.play('coral', 'paper', 'amber#2');
  await bot.play('blue', 'scissors');
  await bot.play('amber', 'rock', 'blue');
  expect(said).toEqual([
    'Which game, amber? Say "amber rock blue" or "amber rock coral" or "amber rock coral#2".',
    'Round 1: amber paper, coral paper. Draw. Move again, amber and coral.',
    'Round 1: amber rock, blue scissors. Rock crushes scissors.',
  ]);
});

test('a duel that the loser never played earns nothing', async () => {
  const { server, said, newBot } = await start();
  const bot = newBot();
  await bot.duel('no-show', 'amber', 'blue');
  await bot.play('amber', 'rock');
  await server.pass(11);
  const { id } = await bot.duel('resigned', 'amber', 'blue');
  await server.as(await server.admin.signIn({ account: 'blue', name: 'blue' })).resign(id);
  await bot.collect(0);
  expect(said).toEqual(['amber v blue: amber wins by timeout.', 'amber v blue: amber wins by resignation.']);
  expect(bot.coins('amber')).toBe(0);
});

test.each(['coffee', 'amber coffee'])('"%s" and some names finds who buys, and earns no coins', async (opening) => {
  const { server } = await start();
  const child = execa('node', [join(ROOT, 'build/studio/main.js'), server.url], {
    cwd: scratch(),
    env: { RPS_ADMIN_KEY: ADMIN_KEY },
  });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  child.stdin.write(`${opening} amber blue coral\namber paper\nblue rock\ncoral rock\nblue paper\ncoral rock\n`);
  for (const line of ['coral buys the coffee.', 'amber v blue v coral: coral loses by score.'])
    await expect.poll(() => output, { timeout: 20_000 }).toContain(line);
  child.stdin.end('blue coins\n');
  expect((await child).stdout.split('\n').filter((line) => /^Round|coins/.test(line))).toEqual([
    'Round 1: amber paper, blue rock, coral rock. Paper covers rock. Still in: blue, coral.',
    'Round 2: blue paper, coral rock. Paper covers rock. Still in: coral.',
    'blue has 0 coins.',
  ]);
});

test('it runs in a terminal', async () => {
  const { server } = await start();
  const child = execa('node', [join(ROOT, 'build/studio/main.js'), server.url], {
    cwd: scratch(),
    env: { RPS_ADMIN_KEY: ADMIN_KEY },
  });
  child.stdin.write('amber duel blue\namber ✊🏽\nblue paper\n');
  child.stdout.on('data', (text) => String(text).includes('wins') && child.stdin.end('blue coins\n'));
  // The round is told by the move and the result by the feed, so either may come first.
  expect((await child).stdout.split('\n').toSorted()).toEqual([
    'Round 1: amber rock, blue paper. Paper covers rock.',
    'amber v blue: blue wins by score.',
    'blue has 10 coins.',
  ]);
});

test('a season pays its top ten ranks once, ties in full, whoever is banned afterwards', async () => {
  const { Seasons } = await import(join(ROOT, 'build/studio/season.js'));
  const { server, admin } = await start();
  const db = new Database(':memory:');
  const seasons = new Seasons(admin, db);
  await seasons.open('week 1', new Date(Date.UTC(2030, 0, 8)));
  const ids = [];
  for (let pair = 0; pair < 12; pair++) {
    const signIn = (side) => server.admin.signIn({ account: `${side} ${pair}`, name: side });
    const [winner, loser] = [await signIn('winner'), await signIn('loser')];
    const [a, b] = [winner, loser].map(server.as);
    await a.quickMatch({ pool: 'week 1' });
    const { id } = await b.quickMatch({ pool: 'week 1' });
    for (const round of [1, 2]) await playRound({ a, b, id }, round, 'paper', 'rock');
    ids.push(winner.id);
  }
  expect(await seasons.pay('week 1')).toBe(false);

  server.jump(7 * 86_400);
  await server.sweep();
  expect(await Promise.all([seasons.pay('week 1'), seasons.pay('week 1')])).toEqual([true, true]);
  for (const id of ids) await server.admin.updatePlayer(id, { banned: true });
  await new Seasons(admin, db).pay('week 1');
  const paid = db
    .prepare('select substr(account, 1, 6) as who, amount, count(*) as count from coins group by 1, 2')
    .all();
  expect(paid).toEqual([{ who: 'winner', amount: 100, count: 12 }]);
});
