import { describe, expect, test } from 'vitest';
import { ADMIN_KEY, backend, playGroupRound, postgres, refused, select, tools } from '../support/backend.ts';

const ELEMENTS = { name: 'elements', cycle: ['fire', 'grass', 'water'], eachBeats: 'next' };
const TWO_DAYS = 2 * 86_400;

/** Each is swept by hand, and both clocks move together. */
async function twoNodes() {
  const db = await postgres();
  const start = () => backend(db, { adminKey: ADMIN_KEY, keepDays: 1, limits: false });
  const [one, two] = [await start(), await start()];
  const jump = (seconds) => [one, two].map((node) => node.jump(seconds));
  const stored = async () => (await select(db, 'select id from throwdown_rule_stamps')).length;
  return { one, two, jump, stored };
}

describe.skipIf(!tools.postgres)('own rules on two nodes', () => {
  test('are joined, played and rematched on the node that did not read them', async () => {
    const { one, two } = await twoNodes();
    const [host, guest] = [await one.player(), await two.player()];
    const { id, you } = await host.createMatch({ ownRules: ELEMENTS, firstTo: 1 });
    await guest.join(you.invite);
    await guest.move(id, 1, 'water');
    expect((await host.move(id, 1, 'fire')).result.winner).toBe(2);
    expect(await guest.rematch(id)).toMatchObject({ rules: 'elements', ownRules: true });

    const ownRules = { beats: { a: ['b', 'c'], b: ['c'] } };
    const bot = await host.createMatch({ ownRules, bot: 'equilibrium', rounds: 2 });
    for (const round of [1, 2]) await two.as(host).move(bot.id, round, 'c');
    const again = await two.as(host).rematch(bot.id);
    expect((await host.move(again.id, 1, 'b')).last.gestures).toEqual(['b', 'a']);
  });

  test('cannot take a name that the other node has just published', async () => {
    const { one, two } = await twoNodes();
    const player = await two.player();
    await one.admin.publishRules('elements', ELEMENTS);
    expect(await refused(player.createMatch({ ownRules: ELEMENTS }))).toBe('name-taken');
  });

  test("outlast a group's first game, and go with its last", async () => {
    const { one, two, jump, stored } = await twoNodes();
    const group = await one.group(2, { ownRules: ELEMENTS, capacity: 2 });
    const { host, players, id, invite } = group;
    await playGroupRound(group, 1, ['fire', 'grass']);
    jump(TWO_DAYS / 3);
    const next = await host.rematch(id);
    jump(TWO_DAYS / 3);
    await expect.poll(() => one.sweep().then(() => refused(host.match(id)))).toBe('not-found');
    await one.sweep();

    await two.as(players[1]).join(invite, { groups: true });
    expect((await playGroupRound({ players, id: next.id }, 1, ['fire', 'water'])).result.winner).toBe(2);
    jump(TWO_DAYS);
    await expect.poll(() => two.sweep().then(stored)).toBe(0);
  });
});
