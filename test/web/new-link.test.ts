import { expect, test } from 'vitest';
import { inBrowser, site, visitAs } from '../support/browser.ts';

const storedOn = (page) => page.evaluate(() => JSON.parse(localStorage['throwdown:/:player']));

async function askForNewLink(page) {
  await page.hit('Make a new private link');
  await page.hit('Yes, make a new link');
}

inBrowser('a new private link', () => {
  test('signs the other browsers out, which say so, and leaves this one’s tabs playing', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const [page, other] = [await visitAs(a, `${server.url}/#/me`), await visitAs(a, server.url)];
    const tab = await page.tab(`${server.url}/#/match/${id}`);
    await tab.control('rock').waitFor();
    await askForNewLink(page);
    await page.told('You have a new private link.');
    await expect(a.me()).rejects.toMatchObject({ code: 'unauthorized' });
    await tab.hit('rock');
    await tab.see('move stored');
    expect(await tab.getByText('signed out').count()).toBe(0);

    await other.see('This browser has been signed out');
    await other.reload();
    await other.see('This browser has been signed out');
    expect(await other.getByLabel('Your name').inputValue()).toBe('');
    await page.hit('Show my private link');
    await other.goto(await page.getByLabel('Private link', { exact: true }).inputValue());
    await other.hit('Yes, use this player');
    await other.lose('This browser has been signed out');
  });

  test.each([
    ['POST', 'request'],
    ['POST', 'answer'],
    ['DELETE', 'request'],
    ['DELETE', 'answer'],
  ])('keeps the player if the %s loses its %s', async (method, lost) => {
    const server = await site();
    const me = await server.player('ada');
    const page = await visitAs(me, `${server.url}/#/me`);
    await page.route('**/v1/me/tokens', async (route) => {
      if (route.request().method() !== method) return route.continue();
      if (lost === 'answer') await route.fetch();
      return route.abort();
    });
    await askForNewLink(page);
    await page.see('The old link may still work.');
    await page.unrouteAll();
    await page.reload();
    await page.see('Make a new private link');
    const stored = await storedOn(page);
    expect((await server.as(stored).me()).id).toBe(me.id);
    // Once the new token is stored, the next visit ends the old one.
    const isOldValid = () => me.me().then(Boolean, () => false);
    await expect.poll(isOldValid).toBe(method === 'POST');
    expect(stored.token === me.token).toBe(method === 'POST');
  });

  test('ends nothing in a browser that cannot store the new one', async () => {
    const server = await site();
    const me = await server.player('ada');
    const page = await visitAs(me, `${server.url}/#/me`);
    await page.see('Keep it secret');
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await askForNewLink(page);
    await page.see('This browser cannot store the new link');
    expect((await me.me()).name).toBe('ada');
  });
});
