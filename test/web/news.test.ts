import { expect, test } from 'vitest';
import { playRound } from '../support/backend.ts';
import { goAway, inBrowser, site, visit, visitAs } from '../support/browser.ts';

const titled = (page, title) => page.waitForFunction((title) => document.title === title, title);

inBrowser('what the page says', () => {
  test('a host on another screen hears that the friend has joined, and is offered the match first', async () => {
    const server = await site();
    const page = await visit(server.url);
    await page.hit('Invite a friend');
    const code = await page.locator('.invite').textContent();
    await page.go('leaderboard');
    await (await server.player('ada')).join(code);
    await page.see('ada has joined');
    await titled(page, 'Your move · Throwdown');
    await page.hit('Go to the match');
    await page.hit('rock');
    await titled(page, 'Throwdown');
    await page.go('');
    await page.see('Their move');
    expect(await page.locator('main').innerText()).toMatch(/^Carry on\s+ada/);
  });

  test('a challenge and a rematch offer name their maker, who is told of a refusal', async () => {
    const server = await site();
    const [ada, bob] = [await server.player('ada'), await server.player('bob')];
    const [first, second] = [await visitAs(ada, `${server.url}/#/rules`), await visitAs(bob, server.url)];
    await ada.createMatch({ opponent: bob.id, rules: 'well' });
    await first.go('');
    await first.see('Carry on');
    await second.see('ada challenges you: well, first to 2.');
    await second.hit('Decline');
    await first.see('bob declined the challenge.');
    await first.hit('OK');

    const { id } = await bob.createMatch({ opponent: ada.id });
    await first.hit('Accept the challenge');
    await second.hit('Go to the match');
    await bob.resign(id);
    await first.see('Not rated: only standard quick matches are.');
    await first.hit('Rematch');
    await first.see('Waiting for bob');
    await second.see('ada offers a rematch: classic, first to 2.');
    await second.hit('Decline');
    await first.told('bob declined the rematch.');

    await second.hit('Rematch');
    await first.hit('Accept the rematch');
    await second.told('The match has begun');
    await ada.resign(await second.matchId());
    await second.see('A rematch is not rated.');
    await second.goBack();
    await second.see('See the rematch');
    expect(await second.getByRole('button', { name: /rematch/i }).count()).toBe(0);
  });

  test('a second tab leaves the queue alone, and closing the last one leaves no ghost in it', async () => {
    const server = await site();
    const page = await visit(server.url);
    await page.hit('Quick match');
    const id = await page.matchId();
    const other = await page.tab(page.url());
    await other.see('Waiting for an opponent');
    await other.go('me');
    await other.see('You are in the queue');
    await other.close();
    await server.pass(6);
    expect(await server.watcher.match(id)).toMatchObject({ status: 'waiting', seats: [{ away: false }, {}] });

    await page.close();
    await expect.poll(() => server.pass(1).then(async () => (await server.watcher.match(id)).seats[0].away)).toBe(true);
    expect((await (await server.player()).quickMatch()).status).toBe('waiting');
  });

  test('an opponent who has gone is shown so, and an ending elsewhere is reported', async () => {
    const server = await site();
    const { a, b, id } = await server.pair({ moveSeconds: 60 });
    const [page, socket] = [await visitAs(a, `${server.url}/#/match/${id}`), await server.connect(b)];
    await page.see('If nobody moves by 0:00, nobody wins.');
    await page.hit('rock');
    await page.see('At 0:00 you win, unless they move.');
    await goAway(server, socket, { id, seat: 2 });
    await page.see('has gone');
    await page.go('rules');
    await page.see('Play classic');
    await server.pass(62);
    await page.see('Against b: You win the match on time.');
  });

  test('each kind of invite that cannot be joined has its own message, from a link and from the field', async () => {
    const server = await site();
    const [me, host] = [await server.player(), await server.player('ada')];
    const [own, cancelled, expired, used, good] = [
      await me.createMatch(),
      await host.createMatch(),
      await host.createMatch({ waitSeconds: 1 }),
      await host.createMatch(),
      await host.createMatch({ rules: 'well', firstTo: 5 }),
    ];
    await host.cancel(cancelled.id);
    await (await server.player()).join(used.you.invite);
    await server.pass(5);
    const page = await visitAs(me, server.url);
    for (const [{ you }, message] of [
      [own, 'your own invite'],
      [cancelled, 'was cancelled'],
      [expired, 'has expired'],
      [used, 'already been used'],
    ]) {
      await page.go(`join/${you.invite}`);
      await page.see(message);
      expect(await page.control('Join the match').count()).toBe(0);
      await page.go('');
      await page.see('Play a person');
      await page.getByLabel('Invite code').fill(you.invite.toLowerCase());
      await page.hit('Join');
      await page.getByRole('alert').getByText(message).waitFor();
    }

    const late = await host.createMatch();
    await page.go(`join/${late.you.invite}`);
    await page.see('ada invites you');
    await host.cancel(late.id);
    await page.told('This invite has just closed');
    await page.hit('Join the match');
    await page.see('This invite does not open');

    await page.go(`join/${good.you.invite}`);
    await page.see('ada invites you to well, first to 5.');
    await page.go(`match/${good.id}`);
    await page.see('To play ada, ask them for the invite code');
    await page.getByLabel('Invite code').fill(` ${server.url}/#/join/${good.you.invite} `);
    await page.hit('Join');
    await page.hit('Join the match');
    await page.hit('well');
    await page.see('move stored');
  });

  test('a rated match shows the change, and the leaderboard the place', async () => {
    const server = await site();
    const [a, b] = [await server.player('ada'), await server.player('bob')];
    await a.quickMatch();
    const { id } = await b.quickMatch();
    const page = await visitAs(b, `${server.url}/#/match/${id}`);
    for (const round of [1, 2]) await playRound({ a, b, id }, round, 'paper', 'rock');
    await page.see('Your rating: -162');
    await page.go('leaderboard');
    await page.see('You are number 2 in classic');
    expect(await page.getByRole('row').last().innerText()).toMatch(/^2\s+bob \(you\)\s+1 match, provisional/);
  });
});
