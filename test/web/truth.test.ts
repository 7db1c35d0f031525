import { expect, test } from 'vitest';
import { playRound } from '../support/backend.ts';
import { goAway, inBrowser, site, visit, visitAs } from '../support/browser.ts';

inBrowser('what a screen claims', () => {
  test('an invite states its clock and its host’s absence, and the caption foretells the abandonment', async () => {
    const server = await site();
    const host = await server.player('ada');
    const { id, you } = await host.createMatch({ moveSeconds: 90 });
    const socket = await server.connect(host);
    const page = await visit(server.url);
    await page.getByLabel('Invite code').fill(`Code: ${you.invite}`);
    await page.hit('Join');
    await page.see('You get 90 seconds a move.');
    await page.go(`join/${you.invite}?utm_source=x`);
    await goAway(server, socket, { id, seat: 1 });
    await page.see('has gone');

    await page.hit('Join the match');
    await page.hit('rock');
    await page.see('move stored');
    await page.see('At 0:00 the match is abandoned');
    await server.pass(92);
    await page.told('The match was abandoned');
  });

  test('an opponent who moves and then goes is shown as both', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    const [page, socket] = [await visitAs(a, `${server.url}/#/match/${id}`), await server.connect(b)];
    await b.move(id, 1, 'rock');
    await goAway(server, socket, { id, seat: 2 });
    await page.see('has gone');
    await page.see('has moved');
    await page.see('At 0:00 you lose, unless you move.');
    await page.go('rules');
    await page.see(/Your move! 4:\d\d left/);
  });

  test('a rated match that ends elsewhere is told with its change, and the leaderboard follows', async () => {
    const server = await site();
    const [a, b] = [await server.player('ada'), await server.player('bob')];
    await a.quickMatch();
    const { id } = await b.quickMatch();
    const page = await visitAs(b, `${server.url}/#/leaderboard`);
    await page.see('Nobody is rated');
    await page.see('Your move against ada');
    for (const round of [1, 2]) await playRound({ a, b, id }, round, 'paper', 'rock');
    await page.see('ada wins the match. Your rating: -162.');
    await page.see('You are number 2 in classic');
  });

  test('one that ends while the page is closed is told on each visit, until that is dismissed', async () => {
    const server = await site();
    const [a, b] = [await server.player('ada'), await server.player('bob')];
    await a.quickMatch();
    const { id } = await b.quickMatch();
    const closed = await visitAs(a, server.url);
    await closed.see('bob has joined');
    await closed.close();
    for (const round of [1, 2]) await playRound({ a, b, id }, round, 'paper', 'rock');

    const page = await closed.tab(server.url);
    await page.see('Against bob: You win the match. Your rating: +162.');
    await page.reload();
    await page.hit('OK');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(id);
  });

  test('offers show beside other notices, and only one that was shown is said to have gone', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    const makers = await Promise.all(['first', 'second', 'third', 'fourth'].map((name) => server.player(name)));
    const offers = [];
    for (const maker of makers) {
      offers.push(await maker.createMatch({ opponent: a.id, moveSeconds: 3 }));
      await server.pass(1);
    }
    const page = await visitAs(a, `${server.url}/#/rules`);
    await page.see('b has joined');
    await page.see('second challenges you: classic, first to 2. You get 3 seconds a move.');
    for (const at of [0, 1]) await makers[at].cancel(offers[at].id);
    await page.see('The challenge from second is no longer on offer.');
    expect(await page.getByText('from first').count()).toBe(0);

    await b.resign(id);
    const rematch = await b.rematch(id);
    await page.see('b offers a rematch');
    await b.cancel(rematch.id);
    await page.see('The rematch from b is no longer on offer.');
    await b.createMatch({ opponent: a.id });
    await page.see('b challenges you');
    await page.lose('from b is no longer');
  });
});
