import { expect, test } from 'vitest';
import { stepFor } from '../../src/cli/game/group/commands.ts';
import { GroupNarrator } from '../../src/cli/game/group/narrator.ts';
import { groupStatus } from '../../src/cli/game/group/prompt.ts';
import { statusOf } from '../../src/cli/game/status.ts';
import { seatName } from '../../src/client/names.ts';
import { servedRules } from '../../src/core/served.ts';
import { backend, playGroupRound, sqlite } from '../support/backend.ts';
import { codeIn, piped } from './piped.ts';
import { home } from './terminal.ts';

const GROUPS = { groups: true };
const HOST_ONLY = '--pick winner --host-only';
const standingOf = (match) => ({ match, ageMs: 0, online: true, pending: [] });

/** The host's view of a lobby, and a way to fill it with guests of any names. */
async function lobby(settings) {
  const server = await backend(await sqlite());
  const { host, id } = await server.group(1, { capacity: 256, ...settings });
  const empty = await host.match(id);
  const guestCalled = (name, at) => ({ ...empty.seats[0], id: `id${at}`, name, out: null, outBy: null });
  const withGuests = (names) => ({ ...empty, seats: [empty.seats[0], ...names.map(guestCalled)] });
  const lines = [];
  const listener = { hasMenu: false, say: (line) => lines.push(line) };
  return { withGuests, lines, narrator: new GroupNarrator(servedRules(await host.matchRules(id)), listener) };
}

test('a host who only hosts resumes, removes, hurries, and has another go under the same code', async () => {
  const server = await backend(await sqlite());
  const env = home();
  const code = codeIn((await piped(server.url, HOST_ONLY, 'q\n', env).ended).stdout);
  const players = await Promise.all(['ann', 'bea', 'cy'].map((name) => server.player(name)));
  for (const player of players) await player.join(code, GROUPS);
  const { id } = await players[0].preview(code);
  const first = await piped(server.url, HOST_ONLY, 'rock\nstart\nremove C\npeople\nq\n', env).ended;
  expect(first.stderr).toContain('no move to make');
  expect(first.stdout).toMatch(/Resuming[\s\S]*started: ann, bea, cy\.[\s\S]*removed cy\.\nStill in \(2\): ann, bea\./);

  const host = piped(server.url, '', 'hurry\nagain\nstart\n', env);
  await host.says('Round 1 is hurried');
  const { deadline, serverTime } = await players[0].match(id);
  expect(Date.parse(deadline) - Date.parse(serverTime)).toBeLessThanOrEqual(5000);
  await players[0].resign(id);
  await host.says(`bea is the winner, by resignation.\n\nAnother go. The invite code is still ${code}.`);

  const next = await players[0].join(code, GROUPS);
  await players[1].join(code, GROUPS);
  await expect.poll(async () => (await players[0].match(next.id)).status, { timeout: 20_000 }).toBe('playing');
  await playGroupRound({ players, id: next.id }, 1, ['paper', 'rock']);
  expect(await host.ended).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/\n\nann is the winner\.$/) });
});

test('a guest is told of a removal during play, and a latecomer where to watch', async () => {
  const server = await backend(await sqlite());
  const { host, id, invite } = await server.group(3, { hostPlays: false });
  const guest = piped(server.url, `--join ${invite}`, 'rock\n');
  await guest.says('Waiting for p1 to start');
  const { seats } = await host.start(id);
  await guest.says('Waiting for the others');
  await host.cancel(id, { player: seats[3].id });
  expect((await guest.ended).stdout).toMatch(/…\n\nThe host has removed you from this group\.$/);

  const latecomer = await piped(server.url, `--join ${invite}`).ended;
  expect(latecomer).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(`#/watch/${id}`) });
});

test('a name to remove must fit one guest', async () => {
  const { withGuests } = await lobby();
  const match = withGuests(['Al', 'Alice', 'Sam', 'Sam', '🙂 rude']);
  const [sam, otherSam] = [seatName(match, 4), seatName(match, 5)];
  const remove = (name) => {
    const step = stepFor({ type: 'remove', name }, match);
    return step.label ?? step[0];
  };
  expect(['al', 'ali', 'rude', sam, otherSam.slice(4)].map(remove)).toEqual(
    ['Al', 'Alice', '🙂 rude', sam, otherSam].map((name) => `Removing ${name}`),
  );
  expect(remove('sam')).toContain(`could be ${sam}, ${otherSam}. Nobody is removed.`);
  expect(remove('p1')).toContain('No guest is called');
  expect(remove('')).toContain('Say whom');
});

test('guests are told when the host goes and comes back, and can start meanwhile', async () => {
  const { withGuests, narrator, lines } = await lobby();
  const here = { ...withGuests(['ann', 'bea']), you: { seat: 2, gesture: null } };
  const gone = { ...here, seats: here.seats.with(0, { ...here.seats[0], away: true }) };
  for (const match of [here, gone, gone, here]) narrator.tell(match, []);
  expect(lines.slice(3)).toEqual([
    'The host, p1, has gone away. Enter start to play without them.',
    'The host, p1, is back.',
  ]);
  expect(stepFor({ type: 'start' }, gone).label).toBe('Starting');
  expect(stepFor({ type: 'start' }, here)).toEqual(['Only the host can start the group.']);
});

test('a room of 255 fills and plays a round in a few short lines', async () => {
  const { withGuests, narrator, lines } = await lobby({ hostPlays: false });
  const names = Array.from({ length: 255 }, (_, at) => `guest${at}`);
  for (let count = 0; count <= 255; count++) narrator.tell(withGuests(names.slice(0, count)), []);
  const full = withGuests(names);
  expect(lines.length).toBeLessThan(25);
  expect(groupStatus(standingOf(full))[0]).toMatch(/^Here, 255 of at most 255\. Newest: guest247, .*guest254\.$/);

  const gestures = [null, ...names.map((_, at) => (at < 2 ? 'paper' : 'rock'))];
  const nets = gestures.map((gesture) => ({ paper: 253, rock: -2 })[gesture] ?? null);
  const last = { round: 1, gestures, nets, reason: 'Paper covers rock' };
  const seats = full.seats.map((seat, at) => (gestures[at] === 'rock' ? { ...seat, out: 1, outBy: 'score' } : seat));
  narrator.tell({ ...full, status: 'playing', round: 2, seats, last }, [last]);
  expect(lines.slice(-4)).toEqual([
    'Round 1: Paper covers rock, so the 2 with paper stay in and 253 are out.',
    '  paper: guest0, guest1',
    '  rock: 253 people',
    '  Out: 253 people. Still in: guest0, guest1.',
  ]);
});

test('a namesake in a crowd is told their own tag', async () => {
  const { withGuests, narrator, lines } = await lobby();
  const match = { ...withGuests(Array(20).fill('Sam')), status: 'playing', round: 1, you: { seat: 9, gesture: null } };
  narrator.tell(match, []);
  expect(lines).toContain(`In this group, you are ${seatName(match, 9)}.`);
});

test('an opponent who has your name is tagged', async () => {
  const { withGuests } = await lobby();
  const match = { ...withGuests(['p1']), pick: null, status: 'playing', you: { seat: 1, gesture: 'rock' } };
  expect(statusOf(standingOf(match))[0]).toMatch(/for p1 #\d+ to move/);
});
