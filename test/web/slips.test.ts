import { expect, test } from 'vitest';
import {
  controlAt,
  inBrowser,
  PHONE,
  pointOf,
  site,
  stopClock,
  visit,
  visitAs,
  withClock,
} from '../support/browser.ts';

/** A match whose opponent has moved, on a page whose clock stands still. */
async function table(settings) {
  const server = await site();
  const { a, b, id } = await server.pair(settings);
  await b.move(id, 1, 'scissors');
  const page = await visitAs(a, `${server.url}/#/match/${id}`, PHONE, withClock);
  await page.control('rock').waitFor();
  await stopClock(page);
  return { server, page, a, b, id };
}

inBrowser('a slip', () => {
  test('a second tap on the same gesture plays nothing, and one on another plays', async () => {
    const { page, a, id } = await table();
    await page.mouse.click(...(await pointOf(page, 'rock')));
    await page.told('Round 1:');
    await page.clock.runFor(200);
    await page.mouse.click(...(await pointOf(page, 'rock')));
    expect(await page.locator('.gestures [data-new]').count()).toBe(0);
    await page.clock.runFor(100);
    await page.mouse.click(...(await pointOf(page, 'scissors')));
    await page.see('move stored');
    expect((await a.match(id)).you.gesture).toBe('scissors');
  });

  test('a double tap on the opening screen makes one match and plays one round', async () => {
    const server = await site();
    const me = await server.player();
    const page = await visitAs(me, server.url, PHONE, withClock);
    await page.control('rock').waitFor();
    await stopClock(page);
    await page.mouse.dblclick(...(await pointOf(page, 'rock')));
    await page.told('Round 1:');
    expect((await me.listMatches()).items).toMatchObject([{ round: 2, you: { gesture: null }, moveSeconds: 86_400 }]);
  });

  test('a slow second tap on a link plays nothing, and a notice about another match moves nothing', async () => {
    const { server, page, a, id } = await table();
    await page.go('me');
    await page.locator('.matches a').waitFor();
    await page.clock.runFor(2000);
    await page.locator('.matches a').click();
    await page.control('rock').waitFor();
    await page.clock.runFor(500);
    expect(await page.control('rock').isEnabled()).toBe(false);
    await page.clock.runFor(500);

    await page.mouse.move(0, 0);
    const point = await pointOf(page, 'paper');
    await (await server.player('ada')).join((await a.createMatch()).you.invite);
    await page.see('ada has joined');
    expect(await pointOf(page, 'paper')).toEqual(point);
    await page.mouse.click(...point);
    await page.told('Round 1:');
    expect((await a.match(id)).last.gestures[0]).toBe('paper');
  });

  test('a held Enter plays one round', async () => {
    const { page, a, id } = await table();
    await page.control('rock').focus();
    await page.keyboard.down('Enter');
    await page.told('Round 1:');
    await page.clock.runFor(1000);
    await page.control('paper').focus();
    await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await page.hit('scissors');
    await page.see('move stored');
    expect((await a.match(id)).you.gesture).toBe('scissors');
  });

  test('the result, and no action, takes the place of the deciding gesture', async () => {
    const { page } = await table({ firstTo: 1 });
    const points = await Promise.all(['rock', 'paper', 'scissors'].map((name) => pointOf(page, name)));
    await page.hit('rock');
    await page.told('You win the match');
    expect(await Promise.all(points.map((point) => controlAt(page, point)))).toEqual([null, null, null]);
    expect(await page.control('Rematch').isEnabled()).toBe(false);
    await page.clock.runFor(2000);
    await page.hit('Rematch');
    await page.see('Waiting for b');
  });

  test('no part of Resign becomes its confirmation, and nothing takes the place of that', async () => {
    const { page } = await table();
    const end = await pointOf(page, 'Resign', 0.98);
    await page.mouse.click(...end);
    expect(await controlAt(page, end)).toBe('Keep playing');
    const yes = await pointOf(page, 'Yes, resign');
    await page.clock.runFor(300);
    await page.mouse.click(...yes);
    expect(await page.getByText('Resigning loses the match.').isVisible()).toBe(true);
    await page.clock.runFor(400);
    await page.mouse.click(...yes);
    await page.told('b wins the match by resignation');
    expect(await controlAt(page, yes)).toBe(null);
  });

  test("the match's own rules open in place, even when the server no longer offers them", async () => {
    const { defineRules } = await import('../../dist/core/index.js');
    const server = await site({ rules: [defineRules({ name: 'duel', beats: { ember: { fern: 'burns' } } })] });
    const page = await visit(server.url);
    await page.getByLabel('Rule set').selectOption('duel');
    await page.hit('fern');
    await page.told('Round 1:');
    await server.stop();
    await server.start({ rules: [] });
    await page.reload();
    await page.hit('Who beats whom');
    await page.getByRole('region', { name: 'Who beats whom' }).getByText('Ember burns fern.').waitFor();
    expect(await page.getByRole('timer').isVisible()).toBe(true);

    for (const [route, sign] of [
      ['rules', 'Play classic'],
      ['leaderboard', 'Nobody is rated'],
      ['', 'scissors'],
    ]) {
      await page.go(route);
      await page.see(sign);
      expect(await page.getByLabel('Rule set').inputValue()).toBe('classic');
    }
  });

  test('in a large set, an exact name wins, the gestures are one Tab stop, and a pair can be looked up', async () => {
    const page = await visit(`${(await site()).url}/#/rules/rps-101`);
    await page.getByLabel('Gesture').selectOption('man');
    await page.getByLabel('Against').selectOption('woman');
    await page.see('Woman beats man.');
    const grid = page.getByRole('img', { name: 'Who beats whom' });
    await grid.scrollIntoViewIfNeeded();
    await grid.evaluate((box) => box.scrollTo(9999, 9999));
    const [box, labels] = [await grid.boundingBox(), await grid.getByText('helicopter').all()];
    for (const { x, y } of await Promise.all(labels.map((label) => label.boundingBox()))) {
      expect([x >= box.x, y >= box.y]).toEqual([true, true]);
    }

    await page.hit('Play rps-101');
    await page.locator('.gestures [aria-disabled=false]').first().waitFor();
    await page.getByRole('searchbox').focus();
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.lastChild.textContent);
    for (const [key, name] of [
      ['Tab', 'dynamite'],
      ['ArrowRight', 'tornado'],
      ['End', 'helicopter'],
      ['Tab', 'Rule set'],
    ]) {
      await page.keyboard.press(key);
      expect(await focused()).toBe(name);
    }
    await page.getByRole('searchbox').fill('Man');
    await page.keyboard.press('Enter');
    await page.see(/^👨 man against/);
  });
});
