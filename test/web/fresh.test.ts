import { expect, test } from 'vitest';
import { playRound } from '../support/backend.ts';
import { inBrowser, site, visit, visitAs, withClock } from '../support/browser.ts';

const returnToTab = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

inBrowser('what the page knows', () => {
  test('a name that is changed elsewhere is shown on returning to the tab, and an erased one is not used again', async () => {
    const server = await site();
    const page = await visit(server.url);
    await page.getByLabel('Your name').fill('ada');
    await page.hit('rock');
    await page.told('Round 1:');
    await page.go('');
    await page.see('Playing as ada');
    const otherDevice = server.as(await page.evaluate(() => JSON.parse(localStorage['throwdown:/:player'])));
    await otherDevice.rename('grace');
    await returnToTab(page);
    await page.see('Playing as grace');

    await otherDevice.erase();
    await page.see('This browser has been signed out');
    await page.hit('paper');
    expect((await server.watcher.match(await page.matchId())).seats[0].name).toMatch(/^guest-/);
  });

  test('the rules and a QR code that were opened offline come with the network', async () => {
    const server = await site();
    const page = await visitAs(await server.player(), `${server.url}/#/me`);
    await page.see('Keep it secret');
    await page.context().setOffline(true);
    await page.hit('Show my private link');
    await page.see('The QR code will come');
    await page.go('rules');
    await page.see('The server does not answer');
    await page.context().setOffline(false);
    await page.see('The optimal mix');
    await page.go('me');
    await page.hit('Show my private link');
    await page.getByAltText('QR code').waitFor();
    expect(await page.locator('.problem:not(.unreachable)').count()).toBe(0);
  });

  test('an open leaderboard follows other people’s matches', async () => {
    const server = await site();
    const page = await visit(`${server.url}/#/leaderboard`, {}, withClock);
    await page.see('Nobody is rated');
    const [a, b] = [await server.player('ada'), await server.player('You')];
    await a.quickMatch();
    const { id } = await b.quickMatch();
    for (const round of [1, 2]) await playRound({ a, b, id }, round, 'paper', 'rock');
    await page.clock.runFor(5000);
    await page.see('“You” (a person)');
  });

  test('a screen that throws costs only that screen', async () => {
    const server = await site();
    const page = await visitAs(await server.player(), server.url);
    await page.route('**/v1/me/stats', (route) => route.fulfill({ json: { matches: 1, opponents: [], people: null } }));
    await page.go('me');
    await page.see('This screen could not be shown');
    expect(await page.locator('main h1').allTextContents()).toEqual(['This screen could not be shown']);
    await page.hit('Back to Play');
    await page.see('Make your move');
    expect(await page.locator('main').textContent()).not.toMatch(/Won|could not/);

    await page.go('me');
    await page.see('This screen could not be shown');
    await page.unrouteAll();
    await page.hit('Try again');
    await page.see('Keep it secret');
  });

  test('a challenge on other terms says that the earlier one waits, and accepting theirs calls it off', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    await b.resign(id);
    const mine = await a.createMatch({ opponent: b.id, rules: 'well' });
    const page = await visitAs(a, `${server.url}/#/me`);
    await page.hit('Challenge b');
    await page.see('Your earlier challenge to b is still waiting: well, first to 2.');

    await b.createMatch({ opponent: a.id });
    await page.hit('Accept the challenge');
    await page.told('The match has begun');
    await expect.poll(async () => (await b.match(mine.id)).cancelled).toBe('withdrawn');
    expect(await page.locator('.notice').count()).toBe(0);
  });

  test('a decline names its maker on any later visit, and a ban is called neither that nor a resignation', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    const champion = await server.player('champion');
    const [declined, cutShort] = [
      await a.createMatch({ opponent: champion.id }),
      await a.createMatch({ opponent: b.id }),
    ];
    await champion.cancel(declined.id);
    await server.admin.updatePlayer(b.id, { banned: true });
    const page = await visitAs(a, `${server.url}/#/match/${declined.id}`);
    await page.told('“champion” (a person) declined the challenge.');
    await page.go(`match/${cutShort.id}`);
    await page.told('b is no longer on this server, so the challenge is off.');
    await page.go(`match/${id}`);
    await page.told('You win the match. b is no longer on this server.');
    await page.hit('Rematch');
    expect(await page.getByRole('alert').textContent()).toMatch(/^There is no rematch\. .*this server/);
  });
});
