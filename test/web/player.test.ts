import { expect, test } from 'vitest';
import { focusedText, inBrowser, site, visit, visitAs, withClock } from '../support/browser.ts';

inBrowser('the player', () => {
  test('a typed name survives a reload, and every tab follows a sign-up, a renaming and an erasure', async () => {
    const server = await site();
    const page = await visit(server.url);
    const other = await page.tab(server.url);
    const guestName = await other.getByLabel('Your name').getAttribute('placeholder');
    await page.getByLabel('Your name').fill('ada');
    await page.reload();
    await page.hit('rock');
    await page.see('Round 1:');
    const id = await page.matchId();
    await other.see('Playing as ada');

    await page.go('me');
    await page.see(/Jan 1, 2030|Dec 31, 2029/);
    await page.getByLabel('Your name').fill('\u2800');
    await page.hit('Rename');
    await page.see(/^A name must hold something visible/);
    await page.getByLabel('Your name').fill('grace');
    await page.hit('Erase this player');
    await page.hit('Rename');
    await other.see('Playing as grace');
    expect((await server.watcher.match(id)).seats[0].name).toBe('grace');

    await page.hit('Yes, erase');
    await page.told('Your player has been erased.');
    expect(await focusedText(page)).toBe('Your player has been erased.');
    await expect.poll(() => other.getByLabel('Your name').getAttribute('placeholder')).not.toBe(guestName);
    await expect.poll(() => other.getByLabel('Your name').inputValue()).toBe('');
    expect((await server.watcher.match(id)).seats[0].name).toBe('deleted player');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/grace|token/);
  });

  test('a banned player is told so, is not signed up afresh, and can still watch', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const page = await visitAs(a, `${server.url}/#/match/${id}`, {}, withClock);
    await page.control('rock').waitFor();
    await server.admin.updatePlayer(a.id, { banned: true });
    await page.see('You are banned');
    await page.told('b wins the match');
    await page.go('');
    await page.reload();
    await page.hit('rock');
    await page.see('Your move was not sent. You are banned');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain(a.token);
    await server.admin.updatePlayer(a.id, { banned: false });
    await page.clock.runFor(5000);
    await page.lose('You are banned');
    await page.hit('paper');
    await page.told('Round 1:');
  });

  test('the private link asks first, and then makes another browser the same player', async () => {
    const server = await site();
    const [ada, bob] = [await server.player('ada'), await server.player('bob')];
    const noteAsking = () => {
      navigator.storage.persist = async () => (globalThis.hasAsked = true);
    };
    const first = await visitAs(ada, `${server.url}/#/me`, {}, (page) => page.addInitScript(noteAsking));
    await first.see('Keep it secret');
    expect(await first.evaluate(() => globalThis.hasAsked)).toBe(true);
    await first.hit('Show my private link');
    const link = await first.getByLabel('Private link', { exact: true }).inputValue();

    const addresses = [];
    const second = await visitAs(bob, link, {}, (page) => page.on('request', (sent) => addresses.push(sent.url())));
    await second.see('This browser will forget');
    expect(second.url()).toBe(`${server.url}/#/player`);
    expect(await second.evaluate(() => JSON.stringify(localStorage))).not.toContain(ada.token);
    await second.hit('Yes, use this player');
    await second.getByRole('heading', { name: 'ada', exact: true }).waitFor();
    await second.go('');
    await second.hit('rock');
    await second.told('Round 1:');
    expect((await ada.listMatches()).items).toHaveLength(1);
    expect(addresses.join()).not.toContain(ada.token);

    await second.goto(link);
    await second.see('This browser already plays as ada');
    await second.goto(link.slice(0, -3));
    await second.see('It is incomplete, or its player has been erased.');
  });

  test('a past opponent can be challenged, and a second tap leads to the same challenge', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    await b.resign(id);
    const page = await visitAs(a, `${server.url}/#/me`);
    await page.hit('Challenge b');
    await page.see('Waiting for b');
    await page.go('me');
    await page.hit('Challenge b');
    expect((await b.listChallenges()).items).toMatchObject([{ id: await page.matchId(), firstTo: 3 }]);
  });

  test('a server with closed sign-up says so, and invites no move', async () => {
    const page = await visit((await site({ signUp: false })).url);
    await page.see('Sign-up is closed on this server');
    expect(await page.getByRole('button').count()).toBe(0);
  });
});
