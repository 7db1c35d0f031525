import { expect, test } from 'vitest';
import { focusedText, inBrowser, PHONE, pointOf, site, visit, visitAs } from '../support/browser.ts';
import { outOfReach, resize, saveScreenshot, TIGHT_WINDOWS } from '../support/looks.ts';

const PHONES = [PHONE.viewport, { width: 375, height: 553 }, { width: 320, height: 568 }];

const isInClearView = async (page, selector) =>
  (await page.locator(selector).count()) > 0 && (await outOfReach(page, selector)).length === 0;

inBrowser('the layout', () => {
  test.each(PHONES)('late arrivals move and cover no gesture, score or heading at $width px', async (viewport) => {
    const server = await site();
    const [me, ada] = [await server.player(), await server.player('ada')];
    const page = await visitAs(me, server.url, { viewport });
    for (const description of ['classic: ', 'champion: ']) await page.see(description);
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
    await page.control('Resign').waitFor();
    await page.context().setOffline(true);
    await page.see('You are offline');
    expect(await pointOf(page, 'rock')).toEqual(before[0]);
    expect(await isInClearView(page, '.gestures button, .clock, h1, .board')).toBe(true);
  });

  test('large sets keep the board, the result and its buttons in view on each phone', async () => {
    const server = await site();
    const [a, b] = [await server.player('a'), await server.player('b')];
    const page = await visitAs(a, server.url);
    for (const [size, rules] of PHONES.flatMap((size) => [
      [size, 'rps-7'],
      [size, 'rps-101'],
    ])) {
      const hidden = async (selector) => ({ size, rules, hidden: await outOfReach(page, selector) });
      await page.setViewportSize(size);
      const { id, you } = await a.createMatch({ rules });
      await b.join(you.invite);
      await page.go(`match/${id}`);
      await page.hit('Who beats whom');
      expect(await hidden('.rules-in-match, .gestures, .clock')).toEqual({ size, rules, hidden: [] });

      await b.resign(id);
      await page.told('You win the match');
      expect(await focusedText(page)).toContain('You win the match');
      const place = await pointOf(page, 'Rematch');
      const offer = await b.rematch(id);
      await page.see('offers a rematch');
      expect(await hidden('.result, .ending .button, .offer')).toEqual({ size, rules, hidden: [] });
      expect(await pointOf(page, 'Rematch')).toEqual(place);
      await a.cancel(offer.id);
      await page.lose('offers a rematch');
    }
  });

  test('an offer covers neither five gestures nor a result, and waits behind a button if it would', async () => {
    const server = await site();
    const { a, b, id } = await server.pair({ rules: 'lizard-spock' });
    const page = await visitAs(a, `${server.url}/#/match/${id}`);
    const ordinary = TIGHT_WINDOWS.filter(({ text }) => text === 100);
    const largeText = TIGHT_WINDOWS.find(({ text }) => text === 200);
    async function expectWhole(size, parts) {
      await resize(page, size);
      await saveScreenshot(page, `offer-${size.width}-${size.text}-${parts[0]}`, { fullPage: false });
      for (const part of parts) {
        const isWhole = (await page.isVisible(`${part} >> nth=0`)) && (await isInClearView(page, part));
        expect.soft(isWhole, `${part} in ${JSON.stringify(size)}`).toBe(true);
      }
    }
    await page.control('Resign').waitFor();
    const challenge = await b.createMatch({ opponent: a.id });
    await page.see('b challenges you');
    for (const size of ordinary) await expectWhole(size, ['.controls button', '.notice.offer']);
    await expectWhole(largeText, ['.gestures button', '.notice.offer']);
    expect(await outOfReach(page, '.controls .button', { mayScroll: true })).toEqual([]);
    await a.cancel(challenge.id);
    await page.lose('b challenges you');

    await b.resign(id);
    await page.told('You win the match');
    await resize(page, largeText);
    const place = await pointOf(page, 'Rematch');
    await b.rematch(id);
    await page.see('A rematch awaits you');
    expect(await pointOf(page, 'Rematch')).toEqual(place);
    for (const size of ordinary) await expectWhole(size, ['.result', '.ending .button', '.notice.offer']);
    await expectWhole(largeText, ['.result', '.ending .button', '.more .button']);

    await page.hit('A rematch awaits you');
    await expectWhole(largeText, ['.notice.offer', '.more .button']);
    await page.hit('Hide');
    expect(await isInClearView(page, '.result')).toBe(true);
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
