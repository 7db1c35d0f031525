import { expect, test } from 'vitest';
import { focusedText, inBrowser, PHONE, pointOf, site, visit, visitAs } from '../support/browser.ts';
import { outOfReach } from '../support/looks.ts';

const PHONES = [PHONE.viewport, { width: 375, height: 553 }, { width: 320, height: 568 }];

const isInClearView = async (page, selector) =>
  (await page.locator(selector).count()) > 0 && (await outOfReach(page, selector)).length === 0;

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
    expect(await isInClearView(page, '.gestures button, .notice')).toBe(true);

    await page.go(`match/${id}`);
    await page.getByRole('timer').waitFor();
    await page.context().setOffline(true);
    await page.see('You are offline');
    expect(await pointOf(page, 'rock')).toEqual(before[0]);
    expect(await isInClearView(page, '.gestures button, .clock, h1, .board')).toBe(true);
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
      expect(await outOfReach(page, '.rules-in-match, .gestures, .clock')).toEqual([]);

      await b.resign(id);
      await page.told('You win the match');
      expect(await focusedText(page)).toContain('You win the match');
      const place = await pointOf(page, 'Rematch');
      const offer = await b.rematch(id);
      await page.see('offers a rematch');
      expect(await outOfReach(page, '.result, .ending .button, .offer')).toEqual([]);
      expect(await pointOf(page, 'Rematch')).toEqual(place);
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
