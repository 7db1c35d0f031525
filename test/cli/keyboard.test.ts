import { describe, expect, test } from 'vitest';
import { interpret, spelling } from '../../dist/cli/game/entry.js';
import { Rules } from '../../dist/core/rules.js';
import { backend, sqlite } from '../support/backend.ts';
import { rps } from '../support/cli.ts';
import { hasTerminal, home, terminal } from './terminal.ts';

const among = (gestures) => new Rules('test', gestures, []);
const played = (text) => [...text.matchAll(/Round \d+: (\w+) against/g)].map(([, gesture]) => gesture);

test.each([
  [['rock'], 'Q', 'quit'],
  [['q', 'queen'], 'q', 'q'],
  [['queen', 'rock'], 'q', 'queen'],
  [['queen', 'rock'], 'quit', 'quit'],
  [['queen', 'quicksand'], 'q', 'quit'],
  [['resign', 'rock'], 'resign', 'resign'],
  [['resign', 'rock'], '/resign', 'resign'],
  [['rock'], 'res', 'fault'],
  [['rock'], '?', 'help'],
  [['help', 'rock'], 'help', 'help'],
  [['help', 'rock'], '/help', 'help'],
])('among %j, %s means %s', (gestures, typed, meant) => {
  const entry = interpret({ rules: among(gestures), commands: ['quit', 'resign'] }, typed);
  expect(entry.gesture ?? entry.type).toBe(meant);
  expect(entry.type === 'move').toBe(gestures.includes(meant) && !typed.startsWith('/'));
});

test('the prompt offers a spelling that no gesture takes', () => {
  const sets = [['rock'], ['queen'], ['quitter'], ['quit', '/quit']];
  expect(sets.map((gestures) => spelling(among(gestures), 'quit'))).toEqual(['q', 'quit', '/quit', '//quit']);
});

test('a pipe may end its lines in any way, and q stops it in its turn', async () => {
  const { stdout, exitCode } = await rps('play --rounds 9', { input: 'r\r✋🏽\r\n\ns\nq\nr\n' });
  expect([exitCode, played(stdout)]).toEqual([0, ['rock', 'paper', 'scissors']]);
});

test('help costs a pipe no round, and undo takes nothing back from it', async () => {
  const { stdout, stderr } = await rps('play --rounds 9', { input: 'help\nr\nundo\n?\np\n' });
  expect(played(stdout)).toEqual(['rock', 'paper']);
  expect(stdout.match(/Gestures: rock, paper, scissors\./g)).toHaveLength(2);
  expect(stdout).not.toMatch(/resign|undo/);
  expect(stderr).toContain('Unknown gesture "undo"');
});

test.each([
  ['--bot random', 'help\nq\n', ['resign', 'help', 'q']],
  ['--invite', '?\nq\n', ['cancel', 'help', 'q']],
  ['--pick loser', 'help\nq\n', ['start', 'cancel', 'people', 'remove', 'help', 'q']],
])('on a server, help with %s lists the commands that apply', async (options, input, commands) => {
  const { url } = await backend(await sqlite(), { groups: true });
  const { stdout } = await rps(`play --server ${url} ${options}`, { input, env: home() });
  expect([...stdout.matchAll(/^ {2}(\w+)(?: NAME)?: /gm)].map(([, command]) => command)).toEqual(commands);
});

describe.skipIf(!hasTerminal)('on a terminal', () => {
  test.each([
    'p\rs\rp\rq\r',
    'p\ns\np\nquit\n',
    '\r\np\r\n\r\ns\r\nzzz\r\np\r\nq\r\n',
    '\u001b[200~p\rs\rp\rq\r\u001b[201~',
  ])('a paste of %j is played whole', async (keys) => {
    const game = terminal('play --rounds 9');
    await game.shows('Round 1');
    game.type(keys);
    const { exitCode, text } = await game.ended;
    expect([exitCode, played(text)]).toEqual([0, ['paper', 'scissors', 'paper']]);
  });

  test('Enter takes the marked gesture, the arrows move the mark, and q may begin a name', async () => {
    const game = terminal('play --rules rps-101 --rounds 9');
    await game.shows('● dynamite');
    game.type('\r');
    await game.shows('Round 2');
    game.type('\u001b[B\rq');
    await game.shows(/Round 3\n○ quicksand\n○ queen/);
    game.type('ue\r');
    await game.shows('Round 4');
    game.type('\u0003');
    const { exitCode, text } = await game.ended;
    expect([exitCode, played(text)]).toEqual([0, ['dynamite', 'tornado', 'queen']]);
  });

  test('moves that wait are shown, and can be taken back', async () => {
    const { url } = await backend(await sqlite());
    const game = terminal(`play --server ${url} --invite`);
    await game.shows('cancel');
    game.type('r\rp\rs\rr\rp\rs\rp\r');
    await game.shows(/To play next: rock, paper, scissors, 3 more, then paper\.\n.*Backspace or undo/);
    game.type('\u007f\u007f');
    await game.shows('To play next: rock, paper, scissors, rock, paper.');
    // This Backspace only rubs out the x.
    game.type('x\u007fundo\r');
    await game.shows('To play next: rock, paper, scissors, rock.');
    game.type('\u001b');
    await game.shows(/q to stop\.\n> $/);
    game.type('undo\rq\r');
    const { text } = await game.ended;
    expect(text).toContain('No move is waiting to be played.');
  });
});
