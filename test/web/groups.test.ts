import { expect, test } from 'vitest';
import { playGroupRound } from '../support/backend.ts';
import { goAway, inBrowser, loadAs, site, visit, visitAs } from '../support/browser.ts';
import { axeFaults, outOfReach, resize, saveScreenshot, TIGHT_WINDOWS } from '../support/looks.ts';

const SMALL = { viewport: { width: 320, height: 568 } };
const LARGE = { viewport: { width: 1920, height: 1080 } };

async function saveBothThemes(page, name) {
  await page.locator('[data-new]').first().waitFor({ state: 'detached' });
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await saveScreenshot(page, `group-${page.viewportSize().width}-${colorScheme}-${name}`, { fullPage: false });
  }
}

/** The screen must fit its width, with everything that `inView` selects whole in the window. */
async function checkFit(page, name, inView) {
  if (process.env.SCREENSHOTS) await saveBothThemes(page, name);
  const width = await page.evaluate(() => {
    for (const animation of document.getAnimations()) animation.finish();
    return document.documentElement.scrollWidth;
  });
  const found = {
    name,
    width,
    hidden: await outOfReach(page, inView),
    isThere: await page.isVisible(`${inView} >> nth=0`),
  };
  expect.soft(found).toEqual({ name, width: page.viewportSize().width, hidden: [], isThere: true });
}

async function check(page, name, inView) {
  await checkFit(page, name, inView);
  expect.soft([name, await axeFaults(page)]).toEqual([name, []]);
}

const pilesOn = (page) => page.locator('.piles > li').allTextContents();
const placeOf = (page, name) => page.control(name).boundingBox();
const isDisabled = (page, name) => page.control(name).getAttribute('data-disabled');
const gamePage = ({ url }, { id }) => `${url}/#/match/${id}`;

inBrowser('a group on the page', () => {
  test('three people settle who pays, and have another go', async () => {
    const { url } = await site();
    const host = await visit(url, SMALL);
    await host.hit('Pick a loser');
    await host.see('For a projector');
    await host.getByLabel('Your name').fill('amber');
    await host.hit('I play too');
    const address = await host.locator('.address code').textContent();
    const link = await host.getByLabel('Invite link').inputValue();
    const anonymous = [];
    const countRequests = (page) => {
      page.on('request', (request) => request.headers().authorization || anonymous.push(request.url()));
      page.on('websocket', (socket) => anonymous.push(socket.url()));
    };
    const blue = await visit(`http://${address.toLowerCase()}`, SMALL);
    const coral = await visit(link, SMALL, countRequests);
    await blue.getByLabel('Your name').fill('blue');
    await coral.getByLabel('Your name').fill('<b>coral');
    await check(blue, '3-join', '.button');
    for (const guest of [blue, coral]) await guest.hit('Join the group');
    for (const page of [host, blue, coral]) await page.told('3 people are here');
    await host.getByAltText('QR code of the link').waitFor();
    await checkFit(host, '3-host', '.count .button, .address, .qr');
    await check(blue, '3-guest', '.own-part');

    await blue.evaluate(() => scrollTo(0, 500));
    await host.hit('Start');
    await host.hit('paper');
    await blue.see('1 of 3 has moved');
    await checkFit(blue, '3-first-round', '.clock, .gestures button');
    await blue.hit('rock');
    await coral.hit('rock');
    for (const page of [host, blue]) await page.told('Paper covers rock, so the 2 with rock stay in and 1 is safe.');
    await host.told('You became safe in round 1.');
    expect(await pilesOn(host)).toEqual(['1papersafeyou', '2rockstill inblue, <b>coral']);
    expect(await host.control('rock').count()).toBe(0);
    await checkFit(host, '3-safe', '.sidelined, .piles > li');
    await check(blue, '3-still-in', '.gestures button, .piles > li');

    await blue.hit('rock');
    await coral.hit('scissors');
    for (const page of [host, blue]) await page.told('<b>coral is the loser.');
    await coral.told('You are the loser, <b>coral.');
    await check(coral, '3-end', '.ending .button');
    // A full room shares an allowance of 2,000 at once, and 300 a second.
    expect(anonymous.length, anonymous.join(' ')).toBeLessThanOrEqual(12);

    await coral.hit('Another go');
    await host.told('<b>coral is hosting another go.');
    await blue.hit('Another go');
    await coral.told('2 people are here');
    await coral.see('Tap “Another go” on your phone');
    await coral.hit('Start');
    await host.told('The next game has started.');
    await host.hit('Another go');
    await host.told('This game has started. You can join the next one here.');
    await host.go('me');
    expect(await host.locator('.matches a').textContent()).toMatch(/Saferound 1$/);
  });

  test.each([...(process.env.SCREENSHOTS ? [4, 33] : []), 256])('a host runs a room of %i', async (size) => {
    const server = await site();
    const group = await server.group(size - 1, { capacity: 256, hostPlays: false });
    const { host, id, invite, players } = group;
    const guests = size - 1;
    await players[2].rename('W'.repeat(32));
    const screen = await visitAs(host, gamePage(server, group), LARGE);
    const phone = await visitAs(players[1], gamePage(server, group), SMALL);
    await screen.getByAltText('QR code of the link').waitFor();
    const placeOfStart = await placeOf(screen, 'Start');
    players.push(await server.player('Rude'));
    await players.at(-1).join(invite, { groups: true });
    await screen.told(`${guests} people are here`);
    expect(await placeOf(screen, 'Start')).toEqual(placeOfStart);
    await checkFit(screen, `${size}-lobby`, '.qr, .address, .count .button, .wall > li');
    await phone.see('You are in.');
    await checkFit(phone, `${size}-lobby`, '.own-part');

    await screen.hit('Start');
    const placeOfRock = await placeOf(phone, 'rock');
    const placeOfHurry = await placeOf(screen, 'Hurry');
    const play = (round, gestureAt) =>
      Promise.all(players.map((player, at) => at > 0 && gestureAt(at) && player.move(id, round, gestureAt(at))));
    await play(1, (at) => at < guests && ['rock', 'paper', 'paper', 'rock', 'rock', 'scissors'][at % 6]);
    await screen.see(`${guests - 1} of ${guests} have moved`);
    await checkFit(screen, `${size}-round`, '.clock, .countdown .button, .wall > li');
    // The phone's clock is urgent for only five seconds of real time, so it is watched from before they begin.
    await Promise.all([phone.locator('.clock.urgent').waitFor(), screen.hit('Hurry')]);
    await server.pass(6);
    for (const page of [screen, phone]) await page.told('1 made no move');
    expect([await placeOf(phone, 'rock'), await placeOf(screen, 'Hurry')]).toEqual([placeOfRock, placeOfHurry]);
    await checkFit(screen, `${size}-reveal`, '.piles > li, .why, .wall > li');
    await checkFit(phone, `${size}-reveal`, '.piles > li, .heap b, .piles strong, .why, .gestures button');

    await screen.getByLabel('Find by name').fill('rud');
    await screen.hit('Remove Rude');
    await screen.hit('Yes, remove');
    await screen.lose('Rude');
    await expect.poll(() => screen.getByLabel('Find by name').inputValue()).toBe('');
    await screen.evaluate(() => scrollTo(0, 0));

    const { seats } = await host.match(id);
    await play(2, (at) => !seats[at].out && (at === 2 ? 'paper' : 'rock'));
    for (const page of [screen, phone]) await page.told('WWW is the winner.');
    await phone.told('You are out: others did better in round 2.');
    await checkFit(screen, `${size}-end`, '.result, .picked .button, .piles > li');
    await checkFit(phone, `${size}-end`, '.ending .button');

    await phone.told('The host decides');
    expect(await isDisabled(phone, 'Another go')).toBe('true');
    const placeOfAnotherGo = await placeOf(phone, 'Another go');
    await screen.hit('Another go');
    await phone.lose('The host decides');
    expect(await placeOf(phone, 'Another go')).toEqual(placeOfAnotherGo);
    await phone.hit('Another go');
    await screen.told('1 person is here');
    await screen.see(invite);
  });

  test('a returning host renames, and their screens fit tight windows and pass axe', async () => {
    const server = await site();
    const [host, ...guests] = await Promise.all(['me', 'Sam', 'Sam', 'Kim'].map((name) => server.player(name)));
    const page = await visitAs(host, `${server.url}/#/host/winner`);
    await page.getByLabel('Your name').fill('Ms Lee');
    await page.hit('I only host');
    const id = await page.matchId();
    const { you, capacity, seats } = await host.match(id);
    expect([capacity, seats[0].name, seats[0].outBy]).toEqual([256, 'Ms Lee', 'hosting']);
    for (const guest of guests) await guest.join(you.invite, { groups: true });
    async function checkTight(name, inView) {
      for (const size of TIGHT_WINDOWS.toReversed()) {
        await resize(page, size);
        await checkFit(page, `tight-${size.text}-${name}`, size.text > 100 ? '.caption' : inView);
        expect.soft(await outOfReach(page, 'main :is(a, button, input)', { mayScroll: true })).toEqual([]);
      }
      expect.soft(await axeFaults(page)).toEqual([]);
    }
    await page.told('3 people are here');
    expect(new Set(await page.locator('.wall > li').allTextContents()).size).toBe(3);
    await checkTight('lobby', '.count .button');
    await page.hit('End the group');
    await page.hit('Keep the group');
    await page.hit('Start');
    await page.see('0 of 3 have moved');
    await playGroupRound({ id, players: guests }, 1, ['paper', 'paper', 'rock']);
    await page.told('Round 1');
    await checkTight('round', '.clock, .countdown .button');
    await guests[1].resign(id);
    await page.told(/Sam #\d+ is the winner/);
    await page.lose('still in');
    await checkTight('end', '.picked .button');
  });

  test('many piles fit a phone and a projector, and a watcher’s link gives nothing away', async () => {
    const server = await site();
    const size = process.env.SCREENSHOTS ? 100 : 15;
    const group = await server.group(size, { rules: 'rps-101', capacity: size });
    const { gestures } = await server.watcher.rules('rps-101');
    const phone = await visitAs(group.players.at(-1), gamePage(server, group), SMALL);
    const link = await phone.getByLabel('Link for watchers').inputValue();
    await group.players.at(-1).move(group.id, 1, gestures[size - 1]);
    await phone.see('Move stored');

    const screen = await phone.tab('about:blank');
    const sent = [];
    screen.on('request', (request) => sent.push(request.headers().authorization));
    screen.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(payload)));
    await screen.setViewportSize(LARGE.viewport);
    await screen.goto(link);
    await screen.see(`1 of ${size} has moved`);
    expect(await screen.locator('main :is(a, button), .notice, .hand').count()).toBe(0);
    expect(await screen.title()).toBe('Throwdown');

    await playGroupRound(group, 1, gestures.slice(0, size - 1));
    for (const page of [screen, phone]) await page.told('Round 1:');
    expect(sent.join()).not.toContain(group.players.at(-1).token);
    await checkFit(screen, 'piles', '.piles > li, .why');
    await phone.evaluate(() => scrollTo(0, 0));
    await checkFit(phone, 'piles', '.piles > li');
    expect(await phone.locator('.piles > [aria-current=true]').textContent()).toContain(gestures[size - 1]);
  });

  test('a latecomer and a projector follow the group to its next game, past one that is withdrawn', async () => {
    const server = await site();
    const group = await server.group(3, { hostPlays: false });
    const { host, id, invite } = group;
    await host.start(id);
    const screen = await visit(`${server.url}/#/watch/${id}/${invite}`, LARGE);
    const late = await visit(`${server.url}/#/${invite}`, SMALL);
    await late.see('0 of 2 have moved');
    await check(late, 'late', '.late .button');
    const place = await placeOf(late, 'Join the group');
    await playGroupRound(group, 1, [null, 'rock', 'paper']);

    const withdrawn = await host.rematch(id);
    await screen.getByAltText('QR code of the link').waitFor();
    await late.see('You can join now');
    expect(await placeOf(late, 'Join the group')).toEqual(place);
    await host.cancel(withdrawn.id);
    for (const page of [screen, late]) await page.see('p3 is the winner.');
    await late.reload();
    await late.told('This game is over.');
    await host.rematch(id);
    await late.hit('Join the group');
    await screen.told('1 person is here');
  });

  test('a next game that is withdrawn strands neither its host nor the links copied in its lobby', async () => {
    const server = await site();
    const group = await server.group(3, { hostPlays: false });
    await group.host.start(group.id);
    await playGroupRound(group, 1, [null, 'rock', 'paper']);
    const host = await visitAs(group.host, gamePage(server, group));
    await host.hit('Another go');
    await host.told('Waiting for people');
    const link = await host.getByLabel('Link for watchers').inputValue();
    expect(await host.getByLabel('Link for a projector').inputValue()).toBe(`${link}/${group.invite}`);
    for (const name of ['End the group', 'Yes, end it', 'Back to the group', 'Another go']) await host.hit(name);
    await host.told('Waiting for people');
    await group.players[1].rematch(group.id);
    await host.goto(link);
    await host.lose('Remove someone');
    await host.told('1 person is here');
  });

  test('a host who has gone is marked, and a guest starts without them', async () => {
    const server = await site();
    const group = await server.group(3);
    const socket = await server.connect(group.host);
    const guest = await visitAs(group.players[1], `${server.url}/#/join/${group.invite}`, SMALL);
    await guest.told('p1 will start it.');
    const place = await placeOf(guest, 'Leave');
    await goAway(server, socket, { id: group.id, seat: 1 });
    await guest.told('p1 has gone. You can start without them.');
    expect(await guest.locator('.wall > .away').textContent()).toContain('p1');
    expect(await placeOf(guest, 'Leave')).toEqual(place);
    await guest.hit('Start');
    await guest.see('0 of 2 have moved');
    await guest.go('me');
    await guest.see('Group of 2');
    await guest.see('Your move in the group.');
  });

  test('a removed guest is told on any screen, on their next visit, and if it ends the game', async () => {
    const REMOVED = 'The host has removed you from this group.';
    const server = await site();
    const group = await server.group(6, { hostPlays: false });
    const { host, players, id, invite } = group;
    const remove = (at) => host.cancel(id, { player: players[at].id });
    const page = await visitAs(players[1], gamePage(server, group));
    async function become(at) {
      await page.goto('about:blank');
      await loadAs(players[at], page, `${server.url}/#/`);
      await page.see('Carry on');
    }
    await page.see('You are in.');
    await remove(1);
    await page.told(REMOVED);
    await page.reload();
    await page.told(REMOVED);
    await page.go(`join/${invite}`);
    await page.see('This invite does not open');
    await page.see(REMOVED);

    // Each of these is another person, on a browser that has been told of no removal.
    const forgetRemovals = () => page.evaluate(() => localStorage.clear());
    await forgetRemovals();
    await become(2);
    await page.goto('about:blank');
    await remove(2);
    await host.start(id);
    await page.goto(server.url);
    await page.see(REMOVED);
    for (const at of [3, 4]) {
      await forgetRemovals();
      await become(at);
      await remove(at);
      await page.see(REMOVED);
    }
    expect((await host.match(id)).status).toBe('finished');
  });
});
