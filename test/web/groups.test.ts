import { expect, test } from 'vitest';
import { playGroupRound } from '../support/backend.ts';
import { inBrowser, site, visit, visitAs } from '../support/browser.ts';
import { axeFaults, saveScreenshot } from '../support/looks.ts';

const SMALL = { viewport: { width: 320, height: 568 } };
const LARGE = { viewport: { width: 1920, height: 1080 } };

async function checkFit(page, name) {
  await saveScreenshot(page, `group-${name}`);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect.soft([name, width]).toEqual([name, page.viewportSize().width]);
}

/** The screen must fit its width and pass axe. */
async function check(page, name) {
  await checkFit(page, name);
  expect.soft([name, await axeFaults(page)]).toEqual([name, []]);
}

const pilesOn = (page) => page.locator('.piles > li').allTextContents();

inBrowser('a group on the page', () => {
  test('three people settle who pays, and have another go', async () => {
    const { url } = await site();
    const host = await visit(url, SMALL);
    await host.getByLabel('Your name').fill('amber');
    await host.hit('Pick a loser');
    const link = await host.getByLabel('Invite link').inputValue();
    await host.getByAltText('QR code of the link').waitFor();
    const guests = [];
    for (const name of ['blue', '<b>coral']) {
      const guest = await visit(link, SMALL);
      await guest.getByLabel('Your name').fill(name);
      if (name === 'blue') await check(guest, 'join');
      await guest.hit('Join the group');
      await guest.see('You are in.');
      guests.push(guest);
    }
    const [blue, coral] = guests;
    await host.told('3 people are here');
    await check(host, '3-host');
    await check(blue, '3-guest');

    await host.hit('Start');
    await host.hit('paper');
    await blue.hit('rock');
    await coral.see('2 of 3 have moved');
    await check(coral, '3-first-round');
    await coral.hit('rock');
    await host.told('Paper covers rock, so paper is safe.');
    expect(await pilesOn(host)).toEqual(['papersafeyou', 'rock2 still inblue, <b>coral']);
    expect(await host.control('rock').count()).toBe(0);
    await check(host, '3-safe');
    await check(blue, '3-still-in');

    await blue.hit('rock');
    await coral.hit('scissors');
    for (const page of [host, blue]) await page.told('<b>coral is the loser.');
    await coral.told('You are the loser, <b>coral.');
    await check(coral, '3-end');

    await coral.hit('Another go');
    await host.see('is hosting another go');
    for (const page of [host, blue]) await page.hit('Another go');
    for (const page of [host, blue, coral]) await page.see('0 of 3 have moved');
  });

  test.each([8, 32])('%i people fit a small phone, and a large screen that watches', async (size) => {
    const server = await site();
    const group = await server.group(size - 1, { capacity: size });
    const { host, id, invite, players } = group;
    await players[2].rename('W'.repeat(32));
    const phone = await visitAs(host, `${server.url}/#/match/${id}`, SMALL);
    const screen = await visit(`${server.url}/#/match/${id}`, LARGE);
    await phone.getByAltText('QR code of the link').waitFor();
    // Both sizes have the same markup, so axe looks at only one of them.
    const checkOne = size === 32 ? check : checkFit;
    const checkBoth = async (name) => {
      await checkOne(phone, `${size}-${name}`);
      await checkOne(screen, `${size}-${name}-large`);
    };
    for (const page of [phone, screen]) await page.told(`${size - 1} people are here`);
    await checkBoth('lobby');

    players.push(await server.player('last'));
    await players.at(-1).join(invite, { groups: true });
    const placeOfRock = async () => (await phone.control('rock').boundingBox()).y;
    const place = await placeOfRock();
    const gestureAt = (at) => ['paper', 'rock', 'rock', 'scissors'][at % 4];
    await playGroupRound(
      group,
      1,
      players.map((_, at) => (at === size - 1 ? null : gestureAt(at))),
    );
    await server.pass(61);
    await playGroupRound(
      group,
      2,
      players.map((_, at) => (at === 4 ? 'rock' : null)),
    );
    await screen.see(`1 of ${size / 4} has moved`);
    await phone.told('no move is out');
    expect(await placeOfRock()).toBe(place);
    await checkBoth('reveal');

    await playGroupRound(
      group,
      2,
      players.map((_, at) => (at % 4 === 0 && at !== 4 ? 'scissors' : null)),
    );
    for (const page of [phone, screen]) await page.told('p5 is the winner.');
    await checkBoth('end');
  });

  test('a phone that locks in the lobby keeps its seat, and one that is removed is told', async () => {
    const server = await site();
    const { host, players, id, invite } = await server.group(3);
    const locked = await visitAs(players[1], `${server.url}/#/match/${id}`);
    const removed = await visitAs(players[2], `${server.url}/#/match/${id}`);
    await locked.see('You are in.');
    await locked.goto('about:blank');
    await expect.poll(() => server.pass(10).then(async () => (await host.match(id)).seats[1].away)).toBe(true);

    const hosting = await visitAs(host, `${server.url}/#/match/${id}`);
    await hosting.hit('Remove p3');
    await removed.told('You are no longer in this group.');
    await hosting.hit('Start');
    await locked.goto(`${server.url}/#/join/${invite}`);
    await locked.hit('rock');
    await hosting.see('1 of 2 has moved');
    await hosting.go('me');
    await hosting.see('Group of 2');
    await hosting.see('Your move in the group.');
  });
});
