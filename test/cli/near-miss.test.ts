import { expect, test } from 'vitest';
import { probablyMeant } from '../../dist/cli/near-miss.js';
import { knownAs } from '../../dist/core/built-in.js';
import { rps, rpsJson } from '../support/cli.ts';

// There is one of these for each kind of refusal that leads to a suggestion.
test.each([
  ['rpsls', 'play --rules lizard-spock'],
  ['judge rock spock', 'judge rock spock --rules lizard-spock'],
  ['rules lizard spock', 'rules lizard-spock'],
  ['analyze --rules rps101', 'analyze rps-101'],
  ['simulate --round 5', 'simulate --rounds 5'],
  ['tournament rock paper scissors --seed 1', 'tournament always:rock always:paper always:scissors --seed 1'],
  ['publish a.yaml --sever http://127.0.0.1:1', 'publish a.yaml --server http://127.0.0.1:1'],
])('rps %s is refused, and suggests rps %s', async (typed, meant) => {
  const { exitCode, stderr } = await rps(typed);
  expect([exitCode, stderr.split('\n').slice(1)]).toEqual([2, [`Did you mean: rps ${meant}`]]);
});

test.each([
  ['judge rock gun --format json', 'judge rock gun --format json --rules rps-15'],
  ['judge rock paper lizard spock', 'judge rock paper lizard spock --rules lizard-spock'],
  ['judge rock spock rpsls', 'judge rock spock --rules lizard-spock'],
  ['judge rock vs paper vs rock', 'judge rock paper rock'],
  [
    'simulate --seed 1 --p1 rock --p2 spock',
    'simulate --seed 1 --p1 always:rock --p2 always:spock --rules lizard-spock',
  ],
  ['simulate random champion', 'simulate --p1 random --p2 champion'],
  ['simulate --best-of 3', 'simulate --rounds 3'],
  ['play lizard spock champion', 'play --rules lizard-spock --bot champion'],
  ['play examples/rules/demolition.yaml', 'play --rules examples/rules/demolition.yaml'],
  ['simulate --round=5 --sed 1 --sumary --fromat json', 'simulate --rounds 5 --seed 1 --summary --format json'],
  ['simulate -rounds 5', 'simulate --rounds 5'],
  ['simulate --bestof 3', 'simulate --rounds 3'],
  ['rpsls --firstto 3', 'play --first-to 3 --rules lizard-spock'],
  ['play --bto markov --first 2', 'play --bot markov --first-to 2'],
  ['tournament copy cycle --match 3', 'tournament copy cycle --matches 3'],
  ['judge R S P --formt json', 'judge R S P --format json'],
  ['judge R spock', 'judge R spock --rules lizard-spock'],
  ['rules well --formt=csv', 'rules well --format csv'],
  ['analyze well --sgv well.svg', 'analyze well --svg well.svg'],
  ['serve --prot 0 --rules a.yaml --rules b.yaml', 'serve --port 0 --rules a.yaml --rules b.yaml'],
  ['backup copy.db --dbb a.db', 'backup copy.db --db a.db'],
  ['restore copy.db --DB=a.db', 'restore copy.db --db a.db'],
])('rps %s is taken to mean rps %s', async (typed, meant) => {
  expect(await probablyMeant(typed.split(' '))).toBe(`rps ${meant}`);
});

test.each([
  'simulate random champion cycle',
  'simulate --zebra 5',
  'simulate --round 5 --zebra',
  'play --jion',
  'play --jion --sever http://127.0.0.1:1',
  'rpsls --join',
])('rps %s gets no suggestion that would be refused again', async (typed) => {
  expect(await probablyMeant(typed.split(' '))).toBeUndefined();
});

test.each(['play --join --server http://127.0.0.1:1', 'play --join --server=http://127.0.0.1:1'])(
  'rps %s is told that the code is missing',
  async (typed) => {
    expect(await rps(typed)).toMatchObject({ exitCode: 2, stderr: "error: option '--join <code>' argument missing" });
  },
);

test('judge takes the start of a name, and lists what an ambiguous one could be', async () => {
  expect(await rpsJson('judge R S')).toEqual(await rpsJson('judge rock scissors'));
  expect((await rps('judge r PA sc')).stdout).toBe((await rps('judge rock paper scissors')).stdout);
  expect(await rps('judge r s --rules lizard-spock')).toMatchObject({
    exitCode: 2,
    stderr: '"s" could be scissors, spock.',
  });
});

test.each([
  ['classic', ['rps', 'Rock, Paper, Scissors']],
  ['lizard-spock', ['RPSSL', 'rps-5', 'rock-paper-scissors-lizard-spock']],
  [undefined, ['rock', 'rps-9', '']],
])('%s is known as %j', (name, nicknames) => {
  for (const nickname of nicknames) expect(knownAs(nickname)).toBe(name);
});

test('a count may be grouped in thousands, and a match may be the best of an odd number', async () => {
  for (const count of ['1,000', '1_000'])
    expect((await rpsJson(`simulate --summary --rounds ${count}`)).rounds).toBe(1000);
  expect((await rps('simulate --rounds 1,5')).exitCode).toBe(2);
  expect((await rps('play --best-of 5', { input: '' })).stdout).toContain('first to 3');
  expect((await rps('play --best-of 4')).stderr).toContain('--first-to 3 or --rounds 4');
});
