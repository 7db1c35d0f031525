import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtIn } from '../../src/core/index.ts';
import { variantOf } from '../../src/web/designer/file.ts';
import { toLink } from '../../src/web/designer/link.ts';
import { inBrowser, site, visit, visitAs } from '../support/browser.ts';
import { file, rpsJson } from '../support/cli.ts';

const SMALL = { viewport: { width: 320, height: 568 } };

const nameField = (page, number) => page.getByLabel(`Name of gesture ${number}`, { exact: true });
const namesOn = (page) => page.getByLabel('Name of gesture').evaluateAll((fields) => fields.map(({ value }) => value));
const placesOn = (page) =>
  page
    .locator('.card button')
    .evaluateAll((buttons) =>
      buttons
        .map((button) => button.getBoundingClientRect())
        .map(({ x, y, height }) => [x, y + scrollY, height].map(Math.round)),
    );

inBrowser('the designer', () => {
  test('is fetched only when opened, even after failures, and mends a game with no control moving', async () => {
    const scripts = [];
    const page = await visit((await site()).url, SMALL, async (page) => {
      await page.addInitScript(
        () => (localStorage['throwdown:/:design'] ??= '{"present":{"gestures":[null]},"past":3}'),
      );
      page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.url()));
    });
    await page.see('champion: ');
    const withPage = scripts.splice(0);
    expect(withPage.join()).not.toContain('designer');
    await page.context().setOffline(true);
    await page.hit('Design your own rules');
    await page.see('The server does not answer');
    await page.context().setOffline(false);
    await page.see('This game is fair');
    // Any other file would keep its address at each try, and so could stay failed.
    expect(scripts.filter((url) => !url.includes('/designer-'))).toEqual([]);

    await page.hit('Add a gesture');
    await page.keyboard.type('ant');
    await page.see('Paper is never worth playing: ant does');
    await page.hit('Add one more gesture');
    await page.see('This game is fair');
    await page.locator('.diagram img').evaluate((picture) => picture.decode());
    const places = await placesOn(page);
    await page.hit('rock beats scissors');
    await page.see('turn 1 pair round');
    await page.locator('.diagram img').evaluate((picture) => picture.decode());
    expect(await placesOn(page)).toEqual(places);
    await page.hit('Make it fair');
    await page.told('✓ Fair');

    await page.reload();
    await page.told('✓ Fair');
    for (let step = 0; step < 4; step++) await page.keyboard.press('Control+z');
    await expect.poll(() => namesOn(page)).toEqual(['rock', 'paper', 'scissors', 'gesture 4']);
  });

  test('gives the server, a friend and `rps` the same game, whatever its names', async () => {
    const server = await site();
    const names = ['__proto__', 'constructor', '1', '<b>"a: b", #x', 'null'];
    const page = await visit(`${server.url}/#/design/rules:lizard-spock`);
    for (const [at, name] of names.entries()) await nameField(page, at + 1).fill(name);
    await page.getByLabel('Name of the game').fill('Classic');
    await page.see('This server has a rule set called "classic"');
    await page.getByLabel('Name of the game').fill('<i>odd');
    await page.getByLabel('Description').fill('<img src=x> & co');
    await page.hit('Draw with null');

    const [download] = await Promise.all([page.waitForEvent('download'), page.hit('Save as a rule file')]);
    const saved = file(download.suggestedFilename(), readFileSync(await download.path()));
    const { gestures } = await rpsJson(`analyze ${saved}`);
    expect(gestures.map(({ name }) => name)).toEqual(names);
    expect(gestures.map(({ draws }) => draws)).toEqual([1, 0, 0, 0, 1]);
    // The page sends its rules on a socket, and a program would send the saved file over HTTP.
    const overHttp = await (await server.player()).createMatch({ ownRules: JSON.parse(readFileSync(saved, 'utf8')) });
    const link = await page.getByLabel('Link to this design').inputValue();

    await page.hit('Invite a friend');
    const id = await page.matchId();
    await page.see('your own rules “<i>odd”');
    await page.getByRole('heading', { name: 'Your own rules', exact: true }).waitFor();
    const served = await server.watcher.matchRules(id);
    expect(served).toMatchObject({ name: '<i>odd', description: '<img src=x> & co', gestures: names });
    expect(await server.watcher.matchRules(overHttp.id)).toEqual(served);
    expect(Object.keys(served.emoji).sort()).toEqual(names.toSorted());
    expect(served.wins.map(({ reason }) => reason)).toContain('Constructor covers __proto__');

    const friend = await visit(await page.getByLabel('Invite link').inputValue());
    await friend.see('invites you to the host’s own rules “<i>odd”');
    await friend.see('<img src=x> & co');
    await friend.hit('Open a copy in the designer');
    expect(await friend.getByLabel('Link to this design').inputValue()).toBe(link);
    await friend.goto(link.slice(0, -9));
    await friend.see('This link is broken');
    await friend.hit('Go to my draft');
    await friend.reload();
    await expect.poll(() => namesOn(friend)).toEqual(names);
    await friend.hit('Undo');
    await expect.poll(() => namesOn(friend)).toEqual(['rock', 'paper', 'scissors']);
  });

  test('plays a bot and hosts a group, and says when a game is too large to send', async () => {
    const server = await site();
    const many = variantOf(builtIn('rps-15'));
    const wordy = { ...many, wins: many.wins.map((win) => ({ ...win, verb: 'é'.repeat(100) })) };
    const page = await visit(`${server.url}/#/design/${toLink(wordy)}`);
    await page.hit('Play the bot');
    await page.see('over the 16 KiB that a server takes');
    await page.hit('Undo');
    await nameField(page, 1).fill('ant');
    await page.hit('Play the bot');
    await page.hit('ant');
    await page.told('Round 1:');
    await page.go('design');
    await page.hit('Pick a loser');
    await page.hit('I only host');
    await page.see('the host’s own rules “my classic”, pick a loser');
  });

  test.each([3, 15])('the longest names of %i gestures fit a phone, and a chosen emoji is shown', async (size) => {
    const server = await site();
    const long = [...'abcdefghijklm'].slice(0, size - 2).map((letter) => letter.padEnd(32, 'w'));
    const cycle = ['rock', 'fire', ...long];
    const ownRules = { cycle, eachBeats: 'next', emoji: { rock: '🗿', fire: '🔥' } };
    const { id, you } = await (await server.player()).createMatch({ ownRules });
    const page = await visit(`${server.url}/#/join/${you.invite}`, SMALL);
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    await page.see('Open a copy in the designer');
    expect.soft(await width()).toBe(320);

    await page.hit('Join the match');
    await page.control('rock').waitFor();
    expect.soft(await page.control('rock').locator('.hand').textContent()).toBe('🗿');
    expect.soft(await page.control('fire').locator('.flame').count()).toBe(1);
    const spilt = await page
      .locator('.gestures, .gestures button')
      .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
    expect.soft([await width(), spilt]).toEqual([320, 0]);

    await page.go(`design/match:${id}`);
    await page.hit('rock beats fire');
    await page.see('This game is not balanced');
    expect(await width()).toBe(320);
  });

  test('a rematch offer leads to its rules', async () => {
    const server = await site();
    const [host, guest] = [await server.player(), await server.player()];
    const { id, you } = await host.createMatch({ ownRules: { cycle: ['ant', 'bee', 'cat'], eachBeats: 'next' } });
    await guest.join(you.invite);
    await guest.resign(id);
    const page = await visitAs(guest, server.url);
    await host.rematch(id);
    await page.see('offers a rematch: the host’s own rules,');
    await page.hit('See the rules');
    await page.see('Ant beats bee.');

    // These are not the guest's rules, though the guest is now the one who asks.
    await page.hit('Decline');
    await page.told('declined');
    await page.go(`match/${(await guest.rematch(id)).id}`);
    await page.getByRole('heading', { name: 'Own rules', exact: true }).waitFor();
  });

  test('is not offered by a server that takes no own rules', async () => {
    const page = await visit((await site({ ownRules: false })).url);
    await page.see('champion: ');
    expect(await page.control('Design your own rules').count()).toBe(0);
    await page.go('design');
    await page.see('plays only its own rule sets');
  });
});
