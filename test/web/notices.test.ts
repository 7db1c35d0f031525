import { expect, test } from 'vitest';
import { controlAt, inBrowser, PHONE, pointOf, site, stopClock, visitAs, withClock } from '../support/browser.ts';
import { outOfReach, resize, TIGHT_WINDOWS } from '../support/looks.ts';

const SMALL = { viewport: { width: 320, height: 568 } };

inBrowser('the notices', () => {
  test('each is whole or waits its turn at every size, and none is thrown away by answering another', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const page = await visitAs(a, server.url, SMALL);
    await page.see('b has joined');
    await a.resign(id);
    await page.see('Against b: b wins');
    const makers = await Promise.all(['W'.repeat(32), 'ada', 'bea'].map((name) => server.player(name)));
    for (const maker of makers) await maker.createMatch({ opponent: a.id });
    await page.getByText('bea challenges you').waitFor({ state: 'attached' });
    for (const size of TIGHT_WINDOWS.toReversed()) {
      await resize(page, size);
      const shown = await page.locator('.notice:not(.more):visible').count();
      expect(await page.locator('.more').textContent()).toBe(`${4 - shown} more`);
      expect([size, await outOfReach(page, '.notice p, .notice .button')]).toEqual([size, []]);
    }

    await page.locator('.more button').press('Enter');
    await page.see('bea challenges you');
    expect(await outOfReach(page, '.notice p, .notice .button', { mayScroll: true })).toEqual([]);
    await page.control('Accept the challenge').last().press('Enter');
    await page.told('The match has begun');
    await page.see('Against b: b wins');
  });

  test('one that comes or goes moves no other, and a tap that was on its way goes to what it was meant for', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const [ada, bea] = [await server.player('ada'), await server.player('bea')];
    const page = await visitAs(a, `${server.url}/#/match/${id}`, { viewport: { width: 390, height: 600 } }, withClock);
    await page.control('rock').waitFor();
    await stopClock(page);

    const first = await ada.createMatch({ opponent: a.id });
    await page.see('ada challenges you');
    const decline = await pointOf(page, 'Decline');
    await page.clock.runFor(1000);
    await a.quickMatch();
    await page.see('You are in the queue');
    const cancel = await pointOf(page, 'Cancel');
    expect(await pointOf(page, 'Decline')).toEqual(decline);
    await ada.cancel(first.id);
    await page.see('is no longer on offer');
    expect(await pointOf(page, 'Cancel')).toEqual(cancel);

    await page.hit('Cancel');
    await page.hit('OK');
    await page.locator('.notice').waitFor({ state: 'detached' });
    await page.control('Copy').evaluate((button) => button.scrollIntoView({ block: 'end' }));
    const copy = await pointOf(page, 'Copy');
    await page.clock.runFor(1000);
    await bea.createMatch({ opponent: a.id });
    await page.see('bea challenges you');
    expect(await controlAt(page, copy)).toMatch(/Accept|Decline/);
    await page.mouse.click(...copy);
    await page.control('Copied').waitFor();
    expect((await a.listChallenges()).items).toHaveLength(1);
  });

  test('a call to move that was once answered leaves a gap when it next goes by itself', async () => {
    const server = await site();
    const { a, id } = await server.pair();
    const page = await visitAs(a, server.url, PHONE);
    await page.hit('Go to the match');
    await page.control('Resign').waitFor();
    await page.go('rules');
    await page.see('Your move!');
    await a.quickMatch();
    await page.see('You are in the queue');
    const cancel = await pointOf(page, 'Cancel');
    await a.move(id, 1, 'rock');
    await page.lose('Your move!');
    expect(await pointOf(page, 'Cancel')).toEqual(cancel);
  });

  test('a sign-out does not wait behind older news', async () => {
    const server = await site();
    const me = await server.player();
    const page = await visitAs(me, server.url, SMALL);
    const { id, you } = await me.createMatch();
    await (await server.player('W'.repeat(32))).join(you.invite);
    await me.resign(id);
    await page.see('wins the match');
    await server.as(await me.createToken()).endOtherTokens();
    await page.see('This browser has been signed out');
    expect(await outOfReach(page, '.notice p, .notice .button')).toEqual([]);
  });

  test('a refusal is in view beside its field, and goes with its action', async () => {
    const server = await site();
    const { a, b, id } = await server.pair();
    const page = await visitAs(a, server.url, SMALL);
    await page.getByLabel('Invite code').fill('nope');
    await page.hit('Join');
    await page.see('No match has that invite code.');
    expect(await outOfReach(page, '[role=alert], form button')).toEqual([]);
    await page.getByLabel('Invite code').fill('no');
    await page.lose('No match has');

    await page.hit('Go to the match');
    await page.hit('Resign');
    await page.context().setOffline(true);
    await page.hit('Yes, resign');
    await page.see('No resignation is confirmed');
    await page.context().setOffline(false);
    for (const player of [a, b]) await player.move(id, 1, 'rock');
    await page.lose('No resignation is confirmed');
  });

  test('four people who tap Another go together are all let in', async () => {
    const server = await site();
    const { players, host, id } = await server.group(4, { capacity: 4 });
    const page = await visitAs(players[3], `${server.url}/#/match/${id}`, SMALL, withClock);
    await page.control('rock').waitFor();
    for (const player of players.slice(1)) await player.resign(id);
    await page.told('p1 is the winner');
    await stopClock(page);
    const place = await pointOf(page, 'Another go');
    for (const player of [host, players[1], players[2]]) await player.rematch(id);
    await page.see('is hosting another go');
    await page.mouse.click(...place);
    await page.see('0 of 4 have moved');
  });
});
