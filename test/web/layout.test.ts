import { expect, test } from 'vitest';
import { focusedText, inBrowser, PHONE, pointOf, site, visit, visitAs } from '../support/browser.ts';

const PHONES = [PHONE.viewport, { width: 360, height: 640 }, { width: 320, height: 568 }];

/** Whether all of an element is in the window, with no notice or banner over any of it. */
const isInClearView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    const covers = [...document.querySelectorAll('aside:not(:empty), .connection p')];
    const isApart = (cover) => cover.bottom <= top + 1 || cover.top >= bottom - 1;
    return top >= -1 && bottom <= innerHeight + 1 && covers.every((cover) => isApart(cover.getBoundingClientRect()));
  });

inBrowser('the layout', () => {
  test.each(PHONES)('late arrivals move and cover no gesture, score or heading at $width px', async (viewport) => {
    const server = await site();
    const [me, ada] = [await server.player(), await server.player('ada')];
    const page = await visitAs(me, server.url, { viewport });
    await page.see('champion: ');
    const points = () => Promise.all(['rock', 'Quick match'].map((name) => pointOf(page, name)));
    const before = await points();

    for (let made = 0; made < 4; made++) await me.createMatch({ bot: 'random' });
    await ada.createMatch({ opponent: me.id });
    await me.quickMatch();
    const { id } = await ada.quickMatch();
    await page.see('has joined');
    await page.see('Carry on');
    expect(await points()).toEqual(before);
    expect(await isInClearView(page.getByRole('toolbar'))).toBe(true);

    await page.go(`match/${id}`);
    await page.getByRole('timer').waitFor();
    await page.context().setOffline(true);
    await page.see('You are offline');
    expect(await pointOf(page, 'rock')).toEqual(before[0]);
    for (const role of ['toolbar', 'timer']) expect(await isInClearView(page.getByRole(role))).toBe(true);
    for (const part of ['h1', '.board']) expect(await isInClearView(page.locator(part))).toBe(true);
  });

  test.each(PHONES)('large sets keep the board, the result and its buttons in view at $width px', async (viewport) => {
    const server = await site();
    const [a, b] = [await server.player('a'), await server.player('b')];
    const page = await visitAs(a, server.url, { viewport });
    for (const rules of ['rps-7', 'rps-101']) {
      const { id, you } = await a.createMatch({ rules });
      await b.join(you.invite);
      await page.go(`match/${id}`);
      await page.hit('Who beats whom');
      expect(await isInClearView(page.getByRole('region', { name: 'Who beats whom' }))).toBe(true);
      expect(await isInClearView(page.locator('.board'))).toBe(true);

      await b.resign(id);
      await page.told('You win the match');
      expect(await focusedText(page)).toContain('You win the match');
      expect(await isInClearView(page.control('Rematch'))).toBe(true);
      const offer = await b.rematch(id);
      expect(await isInClearView(page.control('Accept the rematch'))).toBe(true);
      expect(await isInClearView(page.locator('.result'))).toBe(true);
      await a.cancel(offer.id);
      await page.lose('offers a rematch');
    }
  });

  test('with text twice as large, no part of the header overprints another', async () => {
    const page = await visit((await site()).url, PHONE);
    const overprinted = await page.evaluate(() => {
      document.documentElement.style.fontSize = '200%';
      return [...document.querySelectorAll('header a')].filter((link) => link.scrollWidth > link.clientWidth).length;
    });
    expect([overprinted, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([0, 390]);
  });
});
