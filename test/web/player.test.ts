import { expect, test } from 'vitest';
import { inBrowser, site, visit, visitAs } from '../support/browser.ts';

inBrowser('the player', () => {
  test('a typed name survives a reload, and every tab follows a sign-up, a renaming and an erasure', async () => {
    const server = await site();
    const page = await visit(server.url);
    const other = await page.tab(server.url);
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
    await page.see('must hold something visible');
    await page.getByLabel('Your name').fill('grace');
    await page.hit('Erase this player');
    await page.hit('Rename');
    await other.see('Playing as grace');
    expect((await server.watcher.match(id)).seats[0].name).toBe('grace');

    await page.hit('Yes, erase');
    await page.see('You have no matches here yet');
    await expect.poll(() => other.getByLabel('Your name').inputValue()).toBe('');
    expect((await server.watcher.match(id)).seats[0].name).toBe('deleted player');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/grace|token/);
  });

  test('a banned player is told so, is not signed up afresh, and can still watch', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const page = await visitAs(a, `${server.url}/#/match/${id}`);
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
    await page.hit('paper');
    await page.told('Round 1:');
  });

  test('a server with closed sign-up says so', async () => {
    const page = await visit((await site({ signUp: false })).url);
    await page.hit('Quick match');
    await page.see('Sign-up is closed on this server');
  });
});
